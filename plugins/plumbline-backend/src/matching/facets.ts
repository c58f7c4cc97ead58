import { objectKey } from '@plumbline/model';
import { wordsOf } from './glob';
import { isKustomization } from './kinds';
import { ObjectFacts } from './ObjectFacts';

const namesOf = ({ ref, unhashedName }: ObjectFacts) =>
  unhashedName ? [ref.name, unhashedName] : [ref.name];

/** For each of our annotations that select, the texts of an object that its globs may match. */
export const TEXTS = {
  objects: (object: ObjectFacts) =>
    namesOf(object).map(name => `${object.ref.kind}/${object.ref.namespace}/${name}`),
  kustomizations: ({ ref }: ObjectFacts) =>
    isKustomization(ref) ? [`${ref.namespace}/${ref.name}`] : [],
  paths: ({ file }: ObjectFacts) => (file ? [file] : []),
};

/** The ways to look an object up, and the keys that it has in each. */
export const FACETS = {
  name: namesOf,
  owner: ({ owner }: ObjectFacts) => [objectKey(owner)],
  label: ({ labels = {} }: ObjectFacts) =>
    Object.entries(labels).flatMap(([key, value]) => [key, `${key}=${value}`]),
  objects: (object: ObjectFacts) => TEXTS.objects(object).flatMap(wordsOf),
  kustomizations: (object: ObjectFacts) => TEXTS.kustomizations(object).flatMap(wordsOf),
  paths: (object: ObjectFacts) => TEXTS.paths(object).flatMap(wordsOf),
};

/** Asks for the objects that have all these keys, and may get more. Without keys, it gets every object. */
export type Lookup = { facet: keyof typeof FACETS; keys: readonly string[] };

/** A test of objects, with a lookup that finds all that may pass it. */
export type Search = { lookup: Lookup; selects(object: ObjectFacts): boolean };
