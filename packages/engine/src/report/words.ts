import {
  describeRef,
  isHidden,
  isUnknown,
  OwnerRef,
  Problem,
  stringifyJson,
  Value,
} from '@plumbline/model';

/** `Kustomization shop/cart in prod`. */
export function describeOwner(owner: OwnerRef): string {
  return `${describeRef(owner)} in ${owner.cluster}`;
}

/** A value on one line. Text is quoted, so that `"1"` and `1` differ. */
export function describeValue(value: Value | undefined): string {
  if (value === undefined) {
    return '(not set)';
  }
  if (isHidden(value)) {
    return '(hidden)';
  }
  return isUnknown(value) ? `(unknown: ${stringifyJson(value.$unknown)})` : stringifyJson(value);
}

/** A problem as compilers print theirs, so that terminals and editors link to the line. */
export function describeProblem({
  severity,
  code,
  message,
  owner,
  repository,
  file,
  line,
  side,
}: Problem): string {
  const place = [file && repository ? `${repository} ${file}` : file, line]
    .filter(Boolean)
    .join(':');
  const context = [
    owner && describeOwner(owner),
    side === 'base' && code !== 'not-compared' && 'only before the change',
    side === 'both' && 'with and without the change',
  ].filter(Boolean);
  return [
    `${place && `${place}: `}${severity}: ${message} [${code}]`,
    ...(context.length > 0 ? [`  ${context.join(', ')}`] : []),
  ].join('\n');
}

/** `1 change`, `2 changes`. */
export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

/** Each of these, with a line break after it. */
export function lines(texts: string[]): string {
  return texts.map(text => `${text}\n`).join('');
}
