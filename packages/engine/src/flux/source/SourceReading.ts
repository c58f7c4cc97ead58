import { describeRef, ObjectRef } from '@plumbline/model';
import { ExternalError } from '../../ExternalError';
import { Remotes } from '../../fetch/Remotes';
import { ProblemError } from '../../ProblemError';
import { ClusterEntry } from '../../render/ClusterEntry';
import { Declaration, Declarations } from '../../render/Declaration';
import { placeOf } from '../../render/placeOf';
import { opaqueParts, valueAt } from '../../secrets/tracked';
import { Artifact } from './Artifact';
import { Repositories } from './Repositories';

/** One state of a source: a commit of its repository, or of the one that it was built from, or an OCI digest. */
export interface SourceVersion {
  commit?: string;
  digest?: string;
}

/** One source that is being read, with what each kind of source needs for that. */
export interface SourceReading {
  source: ObjectRef;
  isRoot: boolean;
  /** What a cluster has applied of it. Without one, its ref is followed. */
  version?: SourceVersion;
  entry: ClusterEntry;
  remotes: Remotes;
  repositories: Repositories;
  declarations: Declarations;
  /** The files of a source that this one is made from. `version` is what this one's version says of that. */
  part(source: ObjectRef, version?: SourceVersion): Promise<Artifact>;
}

/** The end of a reading whose source is not at hand. */
export function external(source: ObjectRef, reason: string): ExternalError {
  const message = `Not rendered: its source ${describeRef(source)} ${reason}.`;
  return new ExternalError('external-source', message);
}

/** A fault in a source's spec, at its line. */
export function invalidSource(
  declaration: Declaration,
  field: (string | number)[],
  fault: string,
): ProblemError {
  const place = placeOf(declaration.originOf(['spec', ...field]));
  return new ProblemError('invalid-source', `${describeRef(declaration.ref)} ${fault}.`, place);
}

/** Whether a secret or unknown variable feeds a field of a source's spec. */
export function isOpaque({ manifest }: Declaration, field: string): boolean {
  return opaqueParts(valueAt(manifest, 'spec', field) ?? null).length > 0;
}

/** Ends a reading unless the values of these fields are known. */
export function requireKnown({ ref, manifest }: Declaration, fields: string[]): void {
  const unknown = fields.find(field =>
    opaqueParts(valueAt(manifest, 'spec', field) ?? null).some(part => part.unknown),
  );
  if (unknown) {
    throw external(ref, `has a value in spec.${unknown} that is not known`);
  }
}
