import { conceal, OwnerRender } from '@plumbline/engine';
import { Origin, stringifyJson } from '@plumbline/model';
import { ObjectDocument, OwnerUpdate, StoredOwner } from '../database/renders';
import { digestOf } from '../digestOf';
import { factsOf } from './factsOf';
import { fieldAt } from './fields';
import { Concealed, keyValuesOf } from './keyValuesOf';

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

/** The owners of one cluster and their objects, as they are stored. */
export function storedForm(owners: OwnerRender[], tip: Tip): Required<OwnerUpdate>[] {
  const all = owners.flatMap(owner =>
    owner.objects.map((object): Concealed => {
      const manifest = conceal(object.manifest);
      return { owner, object, manifest, facts: factsOf(object, manifest) };
    }),
  );
  const keyValues = keyValuesOf(all, owners);
  const byOwner = Map.groupBy(all.entries(), ([, { owner }]) => owner);
  return owners.map(owner => {
    const objects = (byOwner.get(owner) ?? []).map(([at, { object, manifest, facts }]) => {
      const document: ObjectDocument = {
        manifest,
        origin: relativeTo(tip, owner.originOf(object)),
        keyValues: keyValues[at].map(it => ({ ...it, origin: relativeTo(tip, it.origin) })),
      };
      return { facts: stringifyJson(facts), document: stringifyJson(document) };
    });
    return { owner: { ...storedOwner(owner, tip), objectsDigest: digestOf(objects) }, objects };
  });
}
