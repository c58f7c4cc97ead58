import { Entity, stringifyEntityRef } from '@backstage/catalog-model';
import { plumblineAnnotations, rollsUp } from '@plumbline/backstage-plugin-common';
import { Cluster } from '../config/Settings';
import { Lookup, Search, TEXTS } from './facets';
import { compileGlob, wordsOf } from './glob';
import { labelAmong, parseLabelSelector } from './labelSelector';

const KUBERNETES_ID = 'backstage.io/kubernetes-id';
const KUBERNETES_SELECTOR = 'backstage.io/kubernetes-label-selector';
const KUBERNETES_NAMESPACE = 'backstage.io/kubernetes-namespace';
const MAX_LENGTH = 4096;

/** The Kubernetes plugin's annotations, which select by label. */
export const KUBERNETES_ANNOTATIONS = [KUBERNETES_SELECTOR, KUBERNETES_ID, KUBERNETES_NAMESPACE];

/** One item of the list in one of our annotations. */
export type Entry = Search & { annotation: string; text: string };

/** An annotation that cannot be used, and why. */
export type BadAnnotation = { annotation: string; message: string };

/** What an entity asks for, in the order in which it is tried. */
export type Selector = {
  ref: string;
  /** All that the entity has. */
  annotations: Record<string, string>;
  optedOut: boolean;
  invalid?: BadAnnotation;
  /** Whether `plumbline/clusters` leaves a cluster in. */
  admits(cluster: Pick<Cluster, 'name'>): boolean;
  /** Whether it is matched in a cluster. One that another entity registered must be named in full. */
  reaches(cluster: Pick<Cluster, 'name' | 'registeredBy'>): boolean;
  entries: Entry[];
  kubernetes?: Search;
  name: string;
  /** It stands for other entities, so its name selects nothing. */
  rollsUp: boolean;
  /** Settles a name that is in several namespaces. */
  namespace?: string;
};

/** Our annotations that select, each with the form of its entries. */
const SYNTAX: { facet: keyof typeof TEXTS; form?: string }[] = [
  { facet: 'objects', form: 'Kind/namespace/name' },
  { facet: 'kustomizations', form: 'namespace/name' },
  { facet: 'paths' },
];

function fits(entry: string, form: string): boolean {
  const missing = form.split('/').length - entry.split('/').length;
  return missing === 0 || (missing > 0 && entry.includes('**'));
}

/** Reads the annotations of an entity. */
export function readSelector(entity: Entity): Selector {
  const { metadata } = entity;
  const annotations = metadata.annotations ?? {};
  const mistakes: BadAnnotation[] = [];

  function read(annotation: string): string | undefined {
    const text = annotations[annotation]?.trim();
    if (text?.length > MAX_LENGTH) {
      mistakes.push({ annotation, message: `It is longer than ${MAX_LENGTH} characters.` });
      return undefined;
    }
    return text;
  }
  function readList(annotation: string): string[] {
    const list = read(annotation)
      ?.split(',')
      .map(item => item.trim())
      .filter(Boolean);
    if (list?.length === 0) {
      mistakes.push({ annotation, message: 'It is empty. Give it a value, or remove it.' });
    }
    return list ?? [];
  }
  function readKubernetes(namespace: string | undefined): Search | undefined {
    const [selector, id] = [read(KUBERNETES_SELECTOR), read(KUBERNETES_ID)];
    const test = selector ? parseLabelSelector(selector) : id && labelAmong(KUBERNETES_ID, [id]);
    if (selector && !test) {
      const message = `${selector} is invalid. Write a label selector, such as app=cart.`;
      mistakes.push({ annotation: KUBERNETES_SELECTOR, message });
    }
    return test
      ? {
          lookup: { facet: 'label', keys: test.keys },
          selects: ({ ref, labels = {} }) =>
            (!namespace || ref.namespace === namespace) && test.passes(labels),
        }
      : undefined;
  }

  const entries = SYNTAX.flatMap(({ facet, form }) => {
    const annotation = plumblineAnnotations[facet];
    return readList(annotation).map((text): Entry => {
      if (form && !fits(text, form)) {
        mistakes.push({ annotation, message: `${text} is invalid. Write it as ${form}.` });
      }
      const glob = form ? text : text.replace(/^\.?\//, '');
      const matches = compileGlob(glob);
      const name = form && /\/([^/*]+)$/.exec(text)?.[1];
      const lookup: Lookup = name
        ? { facet: 'name', keys: [name] }
        : { facet, keys: wordsOf(glob) };
      return { annotation, text, lookup, selects: object => TEXTS[facet](object).some(matches) };
    });
  });
  const ref = stringifyEntityRef(entity);
  const clusters = readList(plumblineAnnotations.clusters);
  const globs = clusters.map(compileGlob);
  const admits: Selector['admits'] = ({ name }) =>
    globs.length === 0 || globs.some(matches => matches(name));
  const namespace = read(KUBERNETES_NAMESPACE);
  const kubernetes = entries.length === 0 ? readKubernetes(namespace) : undefined;
  return {
    ref,
    annotations,
    optedOut: annotations[plumblineAnnotations.objects]?.trim() === 'none',
    invalid: mistakes[0],
    admits,
    reaches: ({ name, registeredBy = ref }) =>
      registeredBy === ref ? admits({ name }) : clusters.includes(name),
    entries,
    kubernetes,
    name: metadata.name.toLowerCase(),
    rollsUp: rollsUp(entity),
    namespace,
  };
}
