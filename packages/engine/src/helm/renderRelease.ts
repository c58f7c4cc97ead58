import { describeRef, Origin, Problem } from '@plumbline/model';
import { ClusterContext, OwnerTask } from '../flux/ClusterContext';
import { soughtBy } from '../flux/source/blame';
import { readsOf } from '../flux/source/readsOf';
import { readSpec } from '../flux/specs';
import { ProblemError } from '../ProblemError';
import { Declaration } from '../render/Declaration';
import { placeOf } from '../render/placeOf';
import { renderOwner } from '../render/renderOwner';
import { OwnerRender } from '../render/types';
import { ChartFinder } from './chart/ChartFinder';
import { FoundChart } from './chart/FoundChart';
import { Expansion } from './expandChart';
import { installationOf } from './installationOf';
import { Release } from './Release';
import { releaseIdentity } from './releaseIdentity';
import { releasePolicy } from './releasePolicy';
import { requirePlain } from './requirePlain';
import { HelmReleaseSpec, helmReleaseSpec } from './specs';
import { ValueOrigins } from './ValueOrigins';
import { ReleaseValues } from './values/ReleaseValues';
import { ValueLayer } from './values/ValueLayer';

/** Renders one HelmRelease. */
export function renderRelease(task: OwnerTask, context: ClusterContext): Promise<OwnerRender> {
  const { owner, parent } = task;
  const helm = context.helm!;
  const shell = { owner, parent, cluster: context.entry.name };
  return renderOwner(shell, releasePolicy(task), async (render, problems) => {
    const spec = supportedSpec(owner);
    const values = new ReleaseValues(owner, spec.valuesFrom ?? []);
    let found: FoundChart | undefined = undefined;
    const { name, namespace } = releaseIdentity(owner);
    const release: Release = (render.release = {
      name,
      namespace,
      values: {},
      valuesOrigin: () => placeToEdit(owner, values.layers, found?.layers ?? []),
      valueSources: values.sources,
      unreadValues: [],
      hooks: [],
    });
    await values.read(context);
    release.values = values.merged;
    release.unreadValues = values.unread.map(({ ref }) => ref);
    await helm.command.locate();
    found = await findChart(new ChartFinder(task, context, helm.charts), spec, render, context);
    const { chart, origin, waitsForVersion = false } = found;
    release.chart = {
      name: chart.name,
      version: chart.version,
      id: chart.id,
      origin,
      waitsForVersion,
    };
    const capabilities = render.destination === '' ? context.entry.facts?.capabilities : undefined;
    const installation = installationOf(owner, spec, found, values, capabilities);
    const expansion = await helm.expand(installation);
    const origins = new ValueOrigins({
      owner,
      found,
      layers: values.layers,
      installation,
      expansion,
    });
    const doubts = warningsOf(release, spec, expansion);
    problems.push(...doubts);
    Object.assign(release, { hooks: expansion.hooks, guessed: expansion.guessed, origins });
    render.status = expansion.hasUnknownValues || doubts.length > 0 ? 'partial' : 'rendered';
    render.objects = expansion.objects;
    render.originOf = origins.originOf.bind(origins);
    render.explain = origins.explain.bind(origins);
  });
}

function supportedSpec(owner: Declaration): HelmReleaseSpec {
  requirePlain(owner, ['chart', 'chartRef', 'releaseName', 'targetNamespace']);
  const spec = readSpec(helmReleaseSpec, owner);
  requirePlain(owner, spec.releaseName ? [] : ['name'], 'metadata');
  const old = spec.postRenderers?.findIndex(
    ({ kustomize }) =>
      kustomize?.patchesStrategicMerge?.length || kustomize?.patchesJson6902?.length,
  );
  if (old !== undefined && old >= 0) {
    throw new ProblemError(
      'unsupported',
      'patchesStrategicMerge and patchesJson6902 are not supported in spec.postRenderers. Move them to patches.',
      placeOf(owner.originOf(['spec', 'postRenderers', old])),
    );
  }
  return spec;
}

/** A search that fails has read files too. */
async function findChart(
  finder: ChartFinder,
  spec: HelmReleaseSpec,
  render: OwnerRender,
  { repositoryUrl }: ClusterContext,
): Promise<FoundChart> {
  try {
    return await finder.find(spec);
  } catch (error) {
    render.reads = soughtBy(error);
    throw error;
  } finally {
    if (finder.folder) {
      const { artifact, asked } = finder.folder;
      Object.assign(render, readsOf(artifact, asked, repositoryUrl), { inputs: { artifact } });
    }
  }
}

/** A Secret's file is no place for what is not secret. */
function placeToEdit(
  owner: Declaration,
  layers: ValueLayer[],
  valuesFiles: ValueLayer[],
): Origin | undefined {
  const inline = layers.at(-1);
  const hasInline = inline && Object.keys(inline.values).length > 0;
  const candidates = [
    ...valuesFiles,
    ...(hasInline ? [inline] : []),
    ...layers.filter(it => it.isFile),
  ];
  return (
    candidates.reduceRight<Origin | undefined>(
      (origin, it) => origin ?? it.originOf([]),
      undefined,
    ) ?? owner.originOf()
  );
}

function warningsOf(
  { unreadValues }: Release,
  spec: HelmReleaseSpec,
  { untraced }: Expansion,
): Problem[] {
  const messages = [
    unreadValues.length > 0 &&
      `It takes values from ${unreadValues.map(describeRef).join(' and ')}, which cannot be read, so it is rendered without them and any field may differ. Give each secret value a targetPath, or encrypt only the values of the file.`,
    spec.upgrade?.preserveValues &&
      'spec.upgrade.preserveValues keeps values that Git no longer has, so any field may differ.',
    ...untraced.map(
      subject =>
        `The chart refuses our stand-ins, so the fields that depend on ${subject} cannot be told from the rest.`,
    ),
  ];
  return messages.flatMap(message =>
    message ? { code: 'values-unknown', severity: 'warning', message } : [],
  );
}
