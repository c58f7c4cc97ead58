import { readdirSync, readFileSync } from 'node:fs';

function readProcess(pid: string) {
  try {
    // The name, in brackets, may hold spaces and brackets of its own.
    const [, parent, group] = readFileSync(`/proc/${pid}/stat`, 'utf8')
      .replace(/^.*\) /s, '')
      .split(' ');
    return [{ pid: Number(pid), parent: Number(parent), group: Number(group) }];
  } catch {
    return [];
  }
}

/** The process groups of a group's leader and its descendants. Each child of PostgreSQL has one of its own. */
export function groupsOf(leader: number): number[] {
  const all = readdirSync('/proc')
    .filter(name => /^\d+$/.test(name))
    .flatMap(readProcess);
  const below = (pid: number): number[] =>
    all.filter(it => it.parent === pid).flatMap(it => [it.group, ...below(it.pid)]);
  return [...new Set([leader, ...below(leader)])];
}
