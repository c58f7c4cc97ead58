import { readFile } from 'node:fs/promises';
import { ProblemError } from '@plumbline/engine';
import {
  BaselineEntry,
  parseBaseline,
  parseRulesFile,
  readRules,
  RuleSet,
} from '@plumbline/engine/baseline';

/** The flags that hold findings back. */
export type HoldOptions = { baseline?: string; rules?: string; preset?: string[] };

/** What holds findings back. */
export type Holds = { acceptances: BaselineEntry[]; ruleSets: RuleSet[] };

/** Any fault is an error: nothing is held back, or let through, by mistake. */
export async function readHolds({ baseline, rules, preset = [] }: HoldOptions): Promise<Holds> {
  const presets = readRules(preset.map(name => ({ preset: name })));
  if (presets.mistakes.length > 0) {
    throw new ProblemError('usage', `--preset ${presets.mistakes[0].fault}.`);
  }
  const holds: Holds = { acceptances: [], ruleSets: [presets.rules] };
  if (baseline !== undefined) {
    holds.acceptances = parseBaseline(await read(baseline, 'baseline'), baseline).entries;
  }
  if (rules !== undefined) {
    holds.ruleSets.unshift(parseRulesFile(await read(rules, 'rules'), rules));
  }
  return holds;
}

function read(file: string, noun: 'baseline' | 'rules'): Promise<string> {
  return readFile(file, 'utf8').catch(({ message }: Error) => {
    throw new ProblemError(`invalid-${noun}`, `Cannot read the ${noun}: ${message}.`, { file });
  });
}
