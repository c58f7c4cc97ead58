import { OwnerRender } from '../../render/types';
import { scrub } from '../../secrets/inheritOpacity';
import { opaqueParts } from '../../secrets/tracked';
import { LiveOwner } from '../owners/LiveOwner';
import { hasCredentialForm } from './credentials';
import { KnownSecrets } from './KnownSecrets';

/** An owner's message may quote the value that it could not apply, and only a secret that we saw can be scrubbed. */
export function safeMessage(
  owner: LiveOwner,
  render: OwnerRender | undefined,
  secrets: KnownSecrets,
): string {
  const parts = render?.objects.flatMap(({ manifest }) => opaqueParts(manifest)) ?? [];
  const mayQuoteUnseen =
    !render ||
    owner.hasOwnSecrets ||
    owner.holders.some(ref => ref.kind === 'Secret' && !secrets.hasRead(ref)) ||
    opaqueParts(render.manifest).length > 0 ||
    parts.some(it => it.secret && it.unknown !== undefined);
  const message = (mayQuoteUnseen ? owner.bareMessage : owner.status.message) ?? '';
  // What its own variables hold is scrubbed however short it is.
  const substituted = parts.filter(it => it.template !== undefined && !mayQuoteUnseen);
  const scrubbed = scrub(secrets.scrub(message), substituted);
  return hasCredentialForm(scrubbed) ? '(hidden: it quotes a credential)' : scrubbed;
}
