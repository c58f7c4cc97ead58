import {
  describeRef,
  FieldChange,
  FoldedChange,
  isHidden,
  isUnknown,
  Origin,
  Value,
} from '@plumbline/model';
import { structuredPatch } from 'diff';
import { repositoryKey } from '../git/remoteUrl';
import { oneLine } from './plainText';
import { count, describeValue } from './words';
import { toYaml } from './yaml';

/** Past this many edits a line diff takes long and helps no one, so both texts are shown whole. */
const MAX_EDITS = 2000;
/** In characters: two values that share a line, and what is kept before the first difference of longer ones. */
const LONGEST_PAIR = 300;
const CONTEXT = 40;

/** One change. Each line starts with `+`, `-` or `~` for what comes, goes or changes, or else with a space. */
export function changeLines(
  { change, followers, relabelled }: FoldedChange,
  repository?: string,
): string[] {
  const at = (place?: Origin) => (place ? describeOrigin(place, repository) : '');
  const { action, object, manifest, fields, origin, previousName, previousOwner } = change;
  const name = describeRef(object);
  if (relabelled && change.chart) {
    const { name: chart, previousVersion, version } = change.chart;
    const labels = `the version labels of ${count(relabelled.length, 'object')}`;
    return [oneLine(`~ chart ${chart} ${previousVersion} -> ${version}: ${labels}${at(origin)}`)];
  }
  if (action === 'added') {
    const body = linesOf(textOf(manifest)).map(line => `+     ${line}`);
    return [oneLine(`+ ${name}${at(origin)}`), ...body];
  }
  if (action === 'removed') {
    const fate = change.pruned ? 'Flux deletes it' : 'left behind in the cluster';
    return [oneLine(`- ${name}: ${fate}${at(origin)}`)];
  }
  const notes = [
    previousName && `was ${previousName}`,
    previousOwner && `moves here from ${describeRef(previousOwner)}`,
  ].filter(Boolean);
  return [
    `~ ${[name, ...notes].join(', ')}`,
    ...fields.flatMap(field => fieldLines(field, at(field.origin), Boolean(change.chart))),
    ...followers.map(follower => `    ${describeRef(follower)} follows the new name`),
  ].map(oneLine);
}

function fieldLines(field: FieldChange, at: string, isOfChart: boolean): string[] {
  const { path, before, after, template, secretChanged } = field;
  if (template) {
    const remark = secretChanged ? ', and a hidden value changes' : '';
    const edits = editLines(`${template.before}\n`, `${template.after}\n`);
    return [
      `    ${path}: ${template.before.includes('${') ? 'before variables are put in' : 'around what is hidden'}${remark}${at}`,
      ...edits,
    ];
  }
  const [was, is] = [before, after].map(value => (isUnknown(value) ? value.$unknown : value));
  const isDoubted = (was !== before || is !== after) && was !== is;
  if (isDoubted && typeof was === 'string' && typeof is === 'string' && (was + is).includes('\n')) {
    return [`    ${path}: not all of it is known${at}`, ...editLines(`${was}\n`, `${is}\n`)];
  }
  if (!spansLines(before) && !spansLines(after)) {
    // A chart mixes secrets with other values, in files and checksums.
    const hidden = isOfChart ? 'a hidden value changes' : 'a new secret value';
    const values = isHidden(before) && isHidden(after) ? hidden : undefined;
    const [old, now] = [describeValue(before), describeValue(after)];
    return old.length + now.length > LONGEST_PAIR
      ? [`    ${path}:${at}`, ...fromFirstDifference(old, now)]
      : [`    ${path}: ${values ?? `${old} -> ${now}`}${at}`];
  }
  const [old, now] =
    typeof before === typeof after || before === undefined || after === undefined
      ? [textOf(before), textOf(after)]
      : [toYaml(before), toYaml(after)];
  const isEndingsOnly =
    old !== now && old.replaceAll('\r\n', '\n') === now.replaceAll('\r\n', '\n');
  if (isEndingsOnly) {
    return [`    ${path}: only the line endings change${at}`];
  }
  const edits = editLines(old, now);
  return [`    ${path}:${remarkOn(field)}${at}`, ...edits];
}

/** Long values get a line each, and lose the start that they share, so that a cut line still shows the change. */
function fromFirstDifference(old: string, now: string): string[] {
  let shared = 0;
  while (shared < old.length && old[shared] === now[shared]) {
    shared++;
  }
  const rest = (text: string) =>
    shared > LONGEST_PAIR ? `...${text.slice(shared - CONTEXT).toWellFormed()}` : text;
  return [`-       ${rest(old)}`, `+       ${rest(now)}`];
}

function remarkOn({ before, after, secretChanged }: FieldChange): string {
  if (!Array.isArray(before) || !Array.isArray(after)) {
    return '';
  }
  const [old, now] = [before, after].map(list => list.map(toYaml));
  if (secretChanged || old.join() === now.join()) {
    return ' a hidden value changes';
  }
  return old.sort().join() === now.sort().join() ? ' a new order' : '';
}

function editLines(old: string, now: string): string[] {
  return editsBetween(old, now).map(line => `${line[0]}       ${line.slice(1)}`);
}

function editsBetween(old: string, now: string): string[] {
  const patch = structuredPatch('', '', old, now, '', '', { context: 2, maxEditLength: MAX_EDITS });
  if (!patch) {
    return [...linesOf(old).map(line => `-${line}`), ...linesOf(now).map(line => `+${line}`)];
  }
  return patch.hunks.flatMap(({ lines }, index) => [
    ...(index > 0 ? [' ...'] : []),
    ...lines.map(line => (line.startsWith('\\') ? '  (no line break at the end)' : line)),
  ]);
}

function spansLines(value: Value | undefined): boolean {
  if (typeof value === 'string') {
    return value.includes('\n');
  }
  return typeof value === 'object' && value !== null && !isHidden(value) && !isUnknown(value);
}

function textOf(value: Value | undefined): string {
  return typeof value === 'string' || value === undefined ? (value ?? '') : toYaml(value);
}

function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\n$/, '').split('\n');
}

function describeOrigin({ repository, file, line }: Origin, own?: string): string {
  const isOwn = own === undefined || repositoryKey(repository) === repositoryKey(own);
  return `  (${isOwn ? '' : `${repository} `}${file}:${line})`;
}
