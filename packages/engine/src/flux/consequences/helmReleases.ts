import { describeRef } from '@plumbline/model';
import { shortenDigest } from '../../diff/consequences/imageChanges';
import { Rule } from '../../diff/consequences/Rule';
import { DiffSide, OwnedObject } from '../../diff/DiffSide';
import { releaseIdentity } from '../../helm/releaseIdentity';
import { shown } from '../../render/objectRef';
import { textAt, valueAt } from '../../secrets/tracked';
import { HELM_RELEASE, isKind, OCI_REPOSITORY } from '../kinds';
import { sourceOf } from '../source/Sources';

/** helm-controller uninstalls a release, and installs it again, when one of the things that identify it changes. */
export const helmReinstall: Rule = ({ ref, before, after, base, head }) => {
  if (!before || !after) {
    return [];
  }
  const releases = isKind(ref, OCI_REPOSITORY) ? head.ofKind(HELM_RELEASE.kind) : [after];
  return releases.flatMap(release => {
    const { object, owner } = release;
    const isConcerned =
      isKind(object.ref, HELM_RELEASE) &&
      (release === after || chartSourceOf(release, head)?.object === after.object);
    const earlier = release === after ? before : base.claimsOn(object.ref, owner).at(0);
    if (!isConcerned || !earlier) {
      return [];
    }
    const [old, now] = [identityOf(earlier, base), identityOf(release, head)];
    const part = [...now].find(([name, value]) => value && (old.get(name) ?? value) !== value)?.[0];
    const message = `Uninstalls ${describeRef(object.ref)} with all that its chart installed, and installs it again: its ${part} changes`;
    return part ? [{ code: 'helm-reinstall', severity: 'danger' as const, message }] : [];
  });
};

function identityOf(release: OwnedObject, side: DiffSide): Map<string, string | undefined> {
  const { manifest } = release.object;
  const spec = (...way: string[]) => textAt(manifest, 'spec', ...way);
  const { name, namespace, storageNamespace } = releaseIdentity(release.object);
  // A chart is named in its Chart.yaml, which by custom agrees with the end of its path or URL.
  const chart =
    spec('chart', 'spec', 'chart') ??
    textAt(chartSourceOf(release, side)?.object.manifest, 'spec', 'url');
  const isUpdatedInPlace = spec('upgrade', 'chartNameChangeStrategy') === 'InPlaceUpdate';
  return new Map([
    ['target namespace', namespace],
    ['storage namespace', storageNamespace],
    ['release name', name],
    ["chart's name", isUpdatedInPlace ? undefined : chart?.split('/').findLast(Boolean)],
  ]);
}

function chartSourceOf({ object, owner }: OwnedObject, side: DiffSide): OwnedObject | undefined {
  const [kind, name, namespace] = ['kind', 'name', 'namespace'].map(field =>
    shown(valueAt(object.manifest, 'spec', 'chartRef', field)),
  );
  return side.claimsOn(sourceOf({ kind, name, namespace }, object.ref.namespace), owner).at(0);
}

/** The version of a chart, in a HelmRelease or in the OCIRepository that one reads. */
export const chartChange: Rule = ({ ref, before, after, head }) => {
  const isChartSource = () =>
    isKind(ref, OCI_REPOSITORY) &&
    head
      .ofKind(HELM_RELEASE.kind)
      .some(release => chartSourceOf(release, head)?.object === after?.object);
  if (!before || !after || !(isKind(ref, HELM_RELEASE) || isChartSource())) {
    return [];
  }
  const [from, to] = [before, after].map(({ object: { manifest } }) =>
    [
      ['chart', 'spec', 'version'],
      ['ref', 'semver'],
      ['ref', 'tag'],
      ['ref', 'digest'],
    ]
      .map(way => shown(valueAt(manifest, 'spec', ...way)))
      .filter(Boolean)
      .join('@'),
  );
  const message = `${describeRef(ref)}: chart ${shortenDigest(from)} → ${shortenDigest(to)}`;
  return from && to && from !== to ? [{ code: 'chart', severity: 'info', message, from, to }] : [];
};
