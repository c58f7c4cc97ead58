import { ObjectRef } from '@plumbline/model';
import { KindLists } from '../../cluster/KindLists';
import { ReadFailure } from '../../cluster/ReadFailure';
import { LiveObject } from '../../cluster/types';
import { ClusterEntry } from '../../render/ClusterEntry';
import { textAt } from '../../secrets/tracked';
import { GIT_REPOSITORY, isKind, OCI_REPOSITORY } from '../kinds';
import { mappingOf } from '../source/readOciRepository';
import { commitIn, digestIn } from './revisions';

type Reference = { kind: string; name: string; namespace?: string };

/** Flux's sources, as a cluster shows them. One that cannot be read is taken to say nothing. */
export class LiveSources {
  constructor(
    private readonly lists: KindLists,
    private readonly entry: ClusterEntry,
  ) {}

  /** The source that an owner names. */
  async namedBy(owner: LiveObject, { kind, name, namespace }: Reference) {
    const where = namespace || (owner.metadata.namespace ?? '');
    const ref = { group: GIT_REPOSITORY.group, kind, namespace: where, name };
    const found = await this.lists.find(ref);
    return found instanceof ReadFailure ? undefined : found;
  }

  /** The commit or digest of a source's artifact. */
  async revisionOf(ref: ObjectRef): Promise<string | undefined> {
    const found = await this.lists.find(ref);
    const source = found instanceof ReadFailure ? undefined : found;
    const artifact = (...way: string[]) => textAt(source, 'status', 'artifact', ...way);
    if (!isKind(ref, OCI_REPOSITORY)) {
      return commitIn(artifact('revision'), true);
    }
    const origin = artifact('metadata', 'org.opencontainers.image.revision');
    const isMapped = mappingOf(this.entry, textAt(source, 'spec', 'url'));
    return (isMapped && commitIn(origin, true)) || digestIn(artifact('revision'));
  }
}
