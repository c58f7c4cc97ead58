/*
 * kustomize keeps its notes on an object, such as former names, in that object's annotations until the build ends. That
 * shows: a JSON patch can add to annotations that the file never had, and a patch that replaces them loses the hash
 * suffix. So our notes live there too.
 */
import { BuildError } from '../BuildError';
import { child, isEmpty, spelling } from '../yaml/inspect';
import { Node, NodeMap, Scalar } from '../yaml/nodes';
import { Id } from './ids';
import { editMetadata, readStringMap, writeStringMap } from './metadata';

const PREFIX = 'internal.config.kubernetes.io/';
const NOTES = [
  'previousKinds',
  'previousNames',
  'previousNamespaces',
  'prefixes',
  'suffixes',
  'allowNameChange',
  'allowKindChange',
  'generatorBehavior',
  'needsHashSuffix',
  'refBy',
  'helm-generated',
  'path',
  'index',
  'seqindent',
  'id',
  'annotations-migration-resource-id',
] as const;
const LEGACY_KEYS = ['config.kubernetes.io/path', 'config.kubernetes.io/index', 'config.k8s.io/id'];

/** One kind of note. Each is a list of words. */
type Note = (typeof NOTES)[number];

/** The annotation that holds each note. */
export const NOTE_KEYS = Object.fromEntries(NOTES.map(note => [note, PREFIX + note])) as Record<
  Note,
  string
>;
const ALL_KEYS = new Set([...Object.values(NOTE_KEYS), ...LEGACY_KEYS]);

/** Whether an annotation is a note, and so is left out of the output. */
export function isNote(key: string): boolean {
  return ALL_KEYS.has(key);
}

/** Whether an annotation outlasts a JSON patch that removes it. */
export function isInternal(key: string): boolean {
  return key.startsWith(PREFIX) || LEGACY_KEYS.includes(key);
}

/** One annotation of an object. */
export function annotation(root: NodeMap, key: string): Node | undefined {
  return child(child(root.get('metadata'), 'annotations'), key);
}

/** The words of a note. */
export function readNote(root: NodeMap, note: Note): string[] {
  const node = annotation(root, NOTE_KEYS[note]);
  const text = spelling(node);
  if (text.includes(',')) {
    return text.split(',');
  }
  return node ? [text] : [];
}

/** Whether a note that is a switch is on. */
export function isEnabled(root: NodeMap, note: Note): boolean {
  return spelling(annotation(root, NOTE_KEYS[note])) === 'enabled';
}

/** Sets annotations, and writes all others afresh. */
export function withAnnotations(root: NodeMap, added: Iterable<readonly [string, Node]>): NodeMap {
  const annotations = readStringMap(root, 'annotations').copy();
  for (const [key, value] of added) {
    annotations.set(key, value);
  }
  return writeStringMap(root, 'annotations', annotations);
}

/** Adds a word to each of some notes. */
export function appendNotes(root: NodeMap, words: [Note, string][]): NodeMap {
  return editMetadata(root, metadata => {
    const old = metadata.get('annotations');
    const annotations = old instanceof Scalar || isEmpty(old) ? new NodeMap() : old;
    if (!(annotations instanceof NodeMap)) {
      throw new BuildError(
        'invalid-resource',
        'metadata.annotations must be a map. Remove the dashes.',
      );
    }
    const fields = annotations.fields.copy();
    for (const [note, word] of words) {
      const before = fields.get(NOTE_KEYS[note]);
      if (word !== '') {
        const text = before ? `${spelling(before)},${word}` : word;
        fields.set(NOTE_KEYS[note], new Scalar(text, 'str', 'single'));
      }
    }
    return metadata.with('annotations', annotations.withFields(fields));
  });
}

/** Notes what an object is called, so that patches and references still find it under that name. */
export function rememberId(root: NodeMap, { name, scope, kind }: Id): NodeMap {
  return appendNotes(root, [
    ['previousNames', name],
    ['previousNamespaces', scope],
    ['previousKinds', kind],
  ]);
}
