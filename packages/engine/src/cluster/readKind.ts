import { Cluster } from './Cluster';
import { asFailure, ReadFailure } from './ReadFailure';
import { LiveObject, Resource } from './types';

type Name = { namespace?: string; name: string };

/** The live objects of one kind. */
export interface KindListing {
  /** `undefined` means that the cluster is known not to hold it. */
  find(name: Name): LiveObject | ReadFailure | undefined;
  /** All that carry one of the labels. */
  labelled: LiveObject[];
  /** The namespaces of which `labelled` has all, when that is not the whole cluster. */
  searchedIn?: string[];
}

/**
 * Lists the objects of a kind that carry one of some labels, and looks among the others only if one that is wanted is not there.
 * Where the whole cluster may not be listed, the namespaces of the wanted objects are.
 */
export async function readKind(
  cluster: Cluster,
  resource: Resource,
  wanted: readonly Name[],
  labels: readonly string[],
): Promise<KindListing> {
  const scopeOf = ({ namespace = '' }: Name) => (resource.namespaced ? namespace : '');
  const keyOf = (name: Name) => `${scopeOf(name)}/${name.name}`;
  const scopesOf = (names: readonly Name[]) => [...new Set(names.map(scopeOf))];
  const objects = new Map<string, LiveObject>();
  const failures = new Map<string, ReadFailure>();
  const read = async (scope: string, filter: Parameters<Cluster['list']>[2]) => {
    const items = await cluster.list(resource, scope, filter).catch(asFailure);
    if (items instanceof ReadFailure) {
      failures.set(scope, items);
    } else {
      items.forEach(item => objects.set(keyOf(item.metadata), item));
    }
  };
  const failureOf = (name: Name) => failures.get(scopeOf(name)) ?? failures.get('');

  // A selector cannot say "or".
  const readLabelled = (scope: string) =>
    Promise.all(labels.map(labelSelector => read(scope, { labelSelector })));

  await readLabelled('');
  const namespaces = scopesOf(wanted).filter(Boolean);
  const isConfined = failures.get('')?.reason === 'forbidden' && namespaces.length > 0;
  if (isConfined) {
    failures.clear();
    await Promise.all(namespaces.map(readLabelled));
  }
  const labelled = [...objects.values()];
  const isWhole = !isConfined && failures.size === 0;
  const searchedIn = isWhole ? undefined : namespaces.filter(it => isConfined && !failures.has(it));

  const absent = wanted.filter(name => !objects.has(keyOf(name)) && !failureOf(name));
  const absentKeys = new Set(absent.map(keyOf));
  const keep = ({ metadata }: LiveObject) => absentKeys.has(keyOf(metadata));
  const scopes = scopesOf(absent);
  const searched = isConfined || scopes.length <= 1 ? scopes : [''];
  await Promise.all(searched.map(scope => read(scope, { keep })));

  return { labelled, searchedIn, find: name => objects.get(keyOf(name)) ?? failureOf(name) };
}
