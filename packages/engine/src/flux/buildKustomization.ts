import { build, BuildOutput, BuildRequest } from '@plumbline/kustomize';
import { JsonObject, Problem } from '@plumbline/model';
import { ProblemError } from '../ProblemError';
import { withoutSopsLines } from '../secrets/sops';
import { BuildSpec, mergeSpec } from './mergeSpec';
import { kustomizationFileOf, scanFolder } from './scanFolder';
import { treePath } from './source/Artifact';
import { BuildTree } from './source/BuildTree';
import { FileNames } from './source/FileNames';
import { ArtifactView, ReadSet } from './source/ReadSet';

const REMOTE_OR_ABSOLUTE = /^(git::|gh:|ssh:\/\/|https?:\/\/|git@|github\.com[:/]|(file:\/\/)?\/)/i;

/** What kustomize makes of one Flux Kustomization, before variables and labels. */
export interface KustomizationBuild extends BuildOutput {
  readSet: ReadSet;
  names: FileNames;
  /** The kustomization that was built, and the spec that went into it. */
  merged?: { kustomization: JsonObject; spec: BuildSpec };
}

/** How to run kustomize. */
export type BuildOptions = Pick<BuildRequest, 'cache' | 'limits' | 'trace'>;

/**
 * Builds `spec.path` as kustomize-controller does. A build that fails has a read set too. Throws `RemoteWanted` for a
 * remote that the tree has not loaded.
 */
export function buildKustomization(
  artifact: BuildTree,
  fullSpec: BuildSpec,
  options: BuildOptions,
): KustomizationBuild {
  const readSet = new ReadSet();
  const names = new FileNames();
  const tree = readSet.recording(artifact);
  const directory = treePath(fullSpec.path ?? '');
  const refusal = refusalOf(tree, directory, fullSpec);
  let merged: KustomizationBuild['merged'];
  let output: BuildOutput = { objects: [], problems: refusal ? [refusal] : [] };
  if (!refusal) {
    const spec = withoutMissingComponents(tree, directory, fullSpec);
    const scanned = kustomizationFileOf(tree, directory) ? undefined : scanFolder(tree, directory);
    const rewrite = (file: JsonObject | undefined) => {
      merged = { kustomization: mergeSpec(startingPoint(file, scanned), spec), spec };
      return merged.kustomization;
    };
    output = build({
      ...options,
      tree,
      directory,
      rewrite,
      secretEnvFile: withoutSopsLines,
      displayPath: path => names.name(artifact, path),
    });
  }
  const objects = output.objects.map(object => names.place(artifact, object));
  const problems = output.problems.map(problem => names.placeProblem(artifact, problem));
  return { objects, values: output.values, problems, readSet, names, merged };
}

/** A traced build without what it knows of fields, which is most of its size. */
export function withoutTrace(traced: KustomizationBuild): KustomizationBuild {
  return { ...traced, objects: traced.objects.map(({ explain: _, ...object }) => object) };
}

function refusalOf(
  tree: ArtifactView,
  directory: string,
  { components = [] }: BuildSpec,
): Problem | undefined {
  if (tree.entry(directory)?.type !== 'directory') {
    return new ProblemError(
      'path-not-found',
      `Its source has no folder "${directory}". Correct the path, or commit that folder.`,
    ).problem;
  }
  const remote = components.findIndex(component => REMOTE_OR_ABSOLUTE.test(component));
  return remote < 0
    ? undefined
    : new ProblemError(
        'invalid-spec',
        `spec.components[${remote}] must be a relative path in the source.`,
      ).problem;
}

function withoutMissingComponents(
  tree: ArtifactView,
  directory: string,
  spec: BuildSpec,
): BuildSpec {
  const exists = (component: string) => tree.entry(treePath(directory, component)) !== undefined;
  return spec.ignoreMissingComponents
    ? { ...spec, components: spec.components?.filter(exists) }
    : spec;
}

/** kustomize refuses a kustomization that says nothing, so Flux gives an empty one something to say. */
function startingPoint(file: JsonObject | undefined, scanned: string[] = []): JsonObject {
  if (file === undefined) {
    return scanned.length > 0 ? { resources: scanned } : { namespace: '_placeholder' };
  }
  const hasResources = Array.isArray(file.resources) && file.resources.length > 0;
  return hasResources ? file : { ...file, buildMetadata: ['originAnnotations'] };
}
