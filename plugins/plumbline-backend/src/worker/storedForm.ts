import { conceal, OwnerRender } from '@plumbline/engine';
import { Origin, OriginStep, stringifyJson } from '@plumbline/model';
import { ObjectDocument, packObjects } from '../database/objects';
import { OwnerUpdate, StoredOwner } from '../database/renders';
import { digestOf } from '../digestOf';
import { isKustomization } from '../matching/kinds';
import { factsOf } from './factsOf';
import { fieldAt } from './fields';
import { keyValuesOf } from './keyValuesOf';
import { ReleaseNotes } from './ReleaseNotes';

/** The branch that a cluster starts from, and its commit. What is stored leaves both out. */
type Tip = { branch: string; revision: string; isOwn(repository: string): boolean };

function relativeTo({ revision, isOwn }: Tip, origin: Origin | undefined): Origin | undefined {
  return origin?.revision === revision && isOwn(origin.repository)
    ? { ...origin, revision: undefined }
    : origin;
}

function storedOwner(owner: OwnerRender, tip: Tip): Omit<StoredOwner, 'objectsDigest'> {
  const { ref, parent, status, suspended, repository, digest, files, release, problems } = owner;
  const interval = fieldAt(conceal(owner.manifest), ['spec', 'interval']);
  const otherReads = owner.reads.filter(
    read =>
      !tip.isOwn(read.repository) || read.revision !== tip.revision || read.branch !== tip.branch,
  );
  return {
    ref,
    parent,
    origin: relativeTo(tip, owner.origin),
    status,
    suspended,
    dependsOn: owner.appliesAfter,
    interval: typeof interval === 'string' ? interval : undefined,
    repository,
    revision: !repository && owner.revision === tip.revision ? undefined : owner.revision,
    branch: !repository && owner.branch === tip.branch ? undefined : owner.branch,
    digest,
    files,
    otherReads: otherReads.length > 0 ? otherReads : undefined,
    chart: release?.chart && {
      name: release.chart.name,
      version: release.chart.version,
    },
    values: relativeTo(tip, release?.valuesOrigin()),
    problems,
  };
}

/** Such a step lies outside what the owner's build read, so it can move while the objects stay the very same. */
const isFromOutside = ({ by }: OriginStep) => /^(variable |spec\.|owner )/.test(by);

/** Finding origins builds an owner again, so what was packed is kept for as long as the renderer keeps the objects. */
const kept = new WeakMap<
  OwnerRender['objects'],
  { basis: string } & ReturnType<typeof packObjects>
>();

function pack(owner: OwnerRender, tip: Tip, notes: ReleaseNotes) {
  let isKeepable = isKustomization(owner.ref);
  const objects = owner.objects.map(object => {
    const manifest = conceal(object.manifest);
    const traced = keyValuesOf(owner, object, manifest, notes.holdsChart(object.ref));
    const keyValues = traced.map(({ keyValue }) => keyValue);
    isKeepable &&= !traced.some(({ steps }) => steps.some(isFromOutside));
    if (owner.release) {
      notes.add(owner.ref, keyValues);
    }
    const document: ObjectDocument = {
      manifest,
      origin: relativeTo(tip, owner.originOf(object)),
      keyValues: notes
        .amend(object.ref, keyValues)
        .map(it => ({ ...it, origin: relativeTo(tip, it.origin) })),
    };
    return { facts: stringifyJson(factsOf(object, manifest)), document: stringifyJson(document) };
  });
  return { ...packObjects(objects), isKeepable };
}

function updateOf(owner: OwnerRender, tip: Tip, notes: ReleaseNotes): Required<OwnerUpdate> {
  const stored = storedOwner(owner, tip);
  const { repository, revision, digest, files, otherReads } = stored;
  const aboutCharts = notes.summaryOf(owner.objects.map(({ ref }) => ref));
  const basis = digestOf(repository, revision, digest, files, otherReads, aboutCharts);
  let result = kept.get(owner.objects);
  if (result?.basis !== basis) {
    const { isKeepable, ...packed } = pack(owner, tip, notes);
    result = { basis, ...packed };
    if (isKeepable) {
      kept.set(owner.objects, result);
    }
  }
  return { owner: { ...stored, objectsDigest: result.digest }, objects: result.packed };
}

/** The owners of one cluster and their objects, as they are stored. */
export function storedForm(owners: OwnerRender[], tip: Tip): Required<OwnerUpdate>[] {
  const notes = new ReleaseNotes(owners);
  // Children first, since what a release's workloads show is left out of its object in the parent.
  return owners
    .toReversed()
    .map(owner => updateOf(owner, tip, notes))
    .reverse();
}
