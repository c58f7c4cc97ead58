import { describeRef } from '@plumbline/model';
import { ExternalError } from '../../ExternalError';
import { withoutCredentials } from '../../git/remoteUrl';
import { ProblemError } from '../../ProblemError';
import { Declaration } from '../../render/Declaration';
import { placeOf } from '../../render/placeOf';
import { RepositoryRead } from '../../render/types';
import { scrub } from '../../secrets/inheritOpacity';
import { opaqueParts, textAt } from '../../secrets/tracked';
import { ARTIFACT_GENERATOR, GIT_REPOSITORY, isKind } from '../kinds';
import { isOpaque, SourceReading } from './SourceReading';

/** The errors that name their source, each with the repositories that were to be read. */
const blamed = new WeakMap<object, RepositoryRead[]>();

/** Throws an error again, naming and pointing to its source, and without what a Secret put into that source's spec. */
export function blame(error: unknown, { source, declarations }: SourceReading): never {
  if (!(error instanceof ProblemError)) {
    throw error;
  }
  const declaration = declarations.find(source);
  const specs =
    source.kind === 'ExternalArtifact'
      ? declarations.findAll({ ...ARTIFACT_GENERATOR, namespace: source.namespace })
      : [declaration];
  const secrets = specs.flatMap(it => opaqueParts(it?.manifest ?? null));
  const { code, message, ...details } = error.problem;
  const isNamed = blamed.has(error) || details.file || message.includes(describeRef(source));
  const named = new (error instanceof ExternalError ? ExternalError : ProblemError)(
    code,
    scrub(isNamed ? message : `${describeRef(source)}: ${message}`, secrets),
    { ...(!isNamed && placeOf(declaration?.originOf())), ...details },
  );
  blamed.set(named, [...repositoryNamedBy(declaration), ...soughtBy(error)]);
  throw named;
}

/** The repositories behind a source that ended with this error. A change in one of them may still reach its owner. */
export function soughtBy(error: unknown): RepositoryRead[] {
  return (error instanceof ProblemError && blamed.get(error)) || [];
}

function repositoryNamedBy(source?: Declaration): RepositoryRead[] {
  const url = textAt(source?.manifest, 'spec', 'url');
  if (!source || !url || !isKind(source.ref, GIT_REPOSITORY) || isOpaque(source, 'url')) {
    return [];
  }
  const [commit, name, semver, tag, branch] = ['commit', 'name', 'semver', 'tag', 'branch'].map(
    field => textAt(source.manifest, 'spec', 'ref', field),
  );
  const ref = commit || name || semver || tag || `refs/heads/${branch || 'master'}`;
  const followed = isOpaque(source, 'ref') ? undefined : /^refs\/heads\/(.*)/s.exec(ref)?.[1];
  return [{ repository: withoutCredentials(url), branch: followed, files: [] }];
}
