import { ArtifactVersion } from './Artifact';
import { Checkout } from './Checkout';
import { IGNORE_FILE, PackedArtifact } from './PackedArtifact';

/** The usual artifact: one snapshot through one filter. It knows how it differs from that of another snapshot. */
export class PackedCheckout extends PackedArtifact {
  readonly version: ArtifactVersion;

  constructor(checkout: Checkout, ignore?: string) {
    const { listing, repository } = checkout.snapshot;
    super(checkout, ignore, listing.filesNamed(IGNORE_FILE));
    const idOf = (tree: string) => JSON.stringify([tree, repository.url, ignore, checkout.sparse]);
    const { delta } = listing;
    const hasSameRules = delta?.paths.values().every(path => !path.endsWith(IGNORE_FILE));
    this.version = {
      id: idOf(listing.id),
      delta: delta && hasSameRules ? { from: idOf(delta.from), paths: delta.paths } : undefined,
    };
  }
}
