import { Link } from '@backstage/ui';
import { LinkedOrigin } from '@plumbline/backstage-plugin-common';
import { PropsWithChildren } from 'react';
import { shortRepository } from '../../data/repositories';
import { useGradually } from './useGradually';
import { Code } from './values';

/** The URL if it is http(s). Others, such as `javascript:`, must never become a link. */
export function webUrl(url?: string): string | undefined {
  return url && /^https?:\/\//i.test(url) ? url : undefined;
}

/** A link to the forge, or plain text where there is no page to go to. */
export function ForgeLink(props: PropsWithChildren<{ url?: string; title?: string }>) {
  const href = webUrl(props.url);
  if (!href) {
    return <span title={props.title}>{props.children}</span>;
  }
  return (
    <Link href={href} title={props.title} target="_blank" rel="noopener noreferrer">
      {props.children}
    </Link>
  );
}

/** `apps/prod/cart/values.yaml:9`, linked to that line. */
export function OriginLink({ origin }: { origin?: LinkedOrigin }) {
  if (!origin) {
    return null;
  }
  return (
    <ForgeLink url={origin.url} title={shortRepository(origin.repository)}>
      <Code>{`${origin.file}:${origin.line}`}</Code>
    </ForgeLink>
  );
}

/** `apps/prod/cart/values.yaml`: a place to add a line, rather than the line. */
export function FileLink({ origin }: { origin: LinkedOrigin }) {
  return (
    <ForgeLink url={origin.url}>
      <Code>{origin.file}</Code>
    </ForgeLink>
  );
}

/** Several lines, each linked. */
export function OriginLinks({ origins }: { origins: LinkedOrigin[] }) {
  const [shown, more] = useGradually(origins, 4);
  return (
    <>
      {shown.map(origin => (
        <OriginLink key={`${origin.repository} ${origin.file}:${origin.line}`} origin={origin} />
      ))}
      {more}
    </>
  );
}
