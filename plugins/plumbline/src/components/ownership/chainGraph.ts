import { ClusterSummary, OwnerSummary } from '@plumbline/backstage-plugin-common';
import { objectKey, ownerKey, OwnerRef } from '@plumbline/model';
import { OwnerBranch, ownerTree } from '../../data/ownerTree';
import { follows } from '../../data/repositories';
import { Translate } from '../../translation';
import { nameRepository, stateOf, troubledFirst } from '../../wording/chain';
import { fullName, qualifiedName } from '../../wording/names';
import { Statement } from '../../wording/statement';
import { Choices } from '../places/useChoices';
import { NamedObject } from './namedObjects';

/** A box of the graph. It links to the forge's `url`, to some `objects` of the tab, or to the list. */
export type ChainNode = {
  id: string;
  role: 'repository' | 'parent' | 'owner' | 'dependency' | 'missing' | 'objects' | 'more';
  kind: string;
  name: string;
  state?: Statement;
  url?: string;
  objects?: Choices;
};

type Edge = { from: string; to: string; label?: string };

const MOST_OWNERS = 10;
/** The boxes for objects, which the owners share. */
const MOST_LEAVES = 12;
const REPOSITORY = 'repository';

const boxOf = (ref: OwnerRef) => ({ id: ownerKey(ref), kind: ref.kind, name: qualifiedName(ref) });

/** An owner's objects in at most `room` boxes: one each, or else one a kind and one for the other kinds. */
function leavesOf(
  t: Translate,
  owner: OwnerRef,
  objects: NamedObject[],
  room: number,
): ChainNode[] {
  const single = ({ id, ref, name }: NamedObject): ChainNode => ({
    id,
    role: 'objects',
    kind: ref.kind,
    name: qualifiedName(ref),
    objects: { object: name },
  });
  const several = (kind: string, count: number, search?: string): ChainNode => ({
    id: `${ownerKey(owner)} ${search}`,
    role: 'objects',
    kind,
    name: t('ownership.objects.title', { count }),
    objects: { owner: fullName(owner), search },
  });
  if (objects.length <= room) {
    return objects.map(single);
  }
  const groups = [...new Set(objects.map(({ ref }) => ref.kind))]
    .map(kind => objects.filter(({ ref }) => ref.kind === kind))
    .sort((a, b) => b.length - a.length);
  const shown = groups.length > room ? groups.slice(0, room - 1) : groups;
  const others = groups.slice(shown.length).flat().length;
  const othersAre = t(shown.length > 0 ? 'ownership.graph.otherKinds' : 'ownership.objects.label');
  return [
    ...shown.map(([first, ...rest]) =>
      rest.length > 0
        ? several(first.ref.kind, rest.length + 1, `${first.ref.kind}/`)
        : single(first),
    ),
    ...(others > 0 ? [several(othersAre, others)] : []),
  ];
}

/**
 * The chain from a cluster's repository to an entity's objects, in few enough boxes to read. What is left out is
 * counted in a box of its own, and owners in trouble are the last to be left out.
 */
export function chainGraph(
  t: Translate,
  cluster: ClusterSummary,
  owners: OwnerSummary[],
  objects: NamedObject[],
): { nodes: ChainNode[]; edges: Edge[] } {
  const drawn = troubledFirst(t, owners).slice(0, MOST_OWNERS);
  const nodes = new Map<string, ChainNode>();
  const edges: Edge[] = [];
  const add = (node: ChainNode, from: string, label?: string) => {
    nodes.set(node.id, nodes.get(node.id) ?? node);
    edges.push({ from, to: node.id, label });
  };
  const known = new Map(owners.map(owner => [ownerKey(owner.ref), owner]));
  const ownerBox = (ref: OwnerRef, otherwise: ChainNode['role']): ChainNode => {
    const owner = known.get(ownerKey(ref));
    return owner
      ? { ...boxOf(ref), role: 'owner', state: stateOf(t, owner), url: owner.origin?.url }
      : { ...boxOf(ref), role: otherwise };
  };
  const addBranch = ({ ref, children }: OwnerBranch, from: string) => {
    add(ownerBox(ref, 'parent'), from);
    children.forEach(child => addBranch(child, ownerKey(ref)));
  };

  nodes.set(REPOSITORY, {
    id: REPOSITORY,
    role: 'repository',
    kind: t('ownership.graph.repository'),
    name: nameRepository(cluster),
    url: cluster.repositoryUrl,
  });
  ownerTree(drawn).forEach(root => addBranch(root, REPOSITORY));

  for (const { ref, dependsOn, source } of drawn) {
    if (source && !follows(cluster, source.repository)) {
      const [name, kind] = [nameRepository(source), t('ownership.graph.repository')];
      nodes.set(name, { id: name, role: 'repository', kind, name, url: source.repository });
      edges.push({ from: name, to: ownerKey(ref) });
    }
    for (const dependency of dependsOn) {
      const state: Statement = { tone: 'warning', text: t('ownership.graph.missing') };
      const box: ChainNode = dependency.found
        ? ownerBox(dependency.ref, 'dependency')
        : { ...boxOf(dependency.ref), role: 'missing', state };
      add(box, ownerKey(ref), t('ownership.graph.dependsOn'));
    }
  }

  // An owner is an object of its parent too, and has its box already.
  const isBoxed = ({ ref }: NamedObject) => nodes.has(ownerKey({ ...ref, cluster: cluster.name }));
  const held = drawn
    .map(({ ref }) => ({
      ref,
      own: objects.filter(o => objectKey(o.owner) === objectKey(ref) && !isBoxed(o)),
    }))
    .sort((a, b) => a.own.length - b.own.length);
  let room = MOST_LEAVES;
  held.forEach(({ ref, own }, index) => {
    const leaves = leavesOf(t, ref, own, Math.floor(room / (held.length - index)));
    room -= leaves.length;
    leaves.forEach(leaf => add(leaf, ownerKey(ref)));
  });

  const left = owners.filter(({ ref }) => !nodes.has(ownerKey(ref)));
  if (left.length > 0) {
    const isAboveAll = (id: string) =>
      left.every(({ parents }) => parents.some(p => ownerKey(p) === id));
    const parent = left[0].parents.map(ownerKey).findLast(id => nodes.has(id) && isAboveAll(id));
    const kind = t('ownership.graph.more', { count: left.length });
    add(
      { id: 'more', role: 'more', kind, name: t('ownership.graph.inList') },
      parent ?? REPOSITORY,
    );
  }
  return { nodes: [...nodes.values()], edges };
}
