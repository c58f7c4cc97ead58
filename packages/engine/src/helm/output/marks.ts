import { hash } from 'node:crypto';
import { Json, stringifyJson } from '@plumbline/model';
import { scrub } from '../../secrets/inheritOpacity';
import { OpaqueValue, Tracked } from '../../secrets/OpaqueValue';
import { opaqueParts, reveal } from '../../secrets/tracked';
import { masked } from './masked';

const HIDDEN = '(hidden)';

/** Why a field is not known that a stand-in for a value went into. */
export const FED = 'fed by a value that is not known';

/** What it means that a varied run gives something else than the plain one. */
export interface Mark {
  /** Makes a value opaque. `other` is what the varied run has there, if anything. */
  opaque(value: Tracked, other?: Json): OpaqueValue;
  /** Makes opaque what only the varied run has. Without it, that is left out. */
  conjured?(other: Json): Tracked;
  /** What only the plain run has stays as it is. */
  sparesLone?: boolean;
  /** Whether a key that only one run has may not be shown. */
  hidesKey?(key: string, hasRival: boolean): boolean;
  /** Why an object is in doubt when its name differs, or only one run has it. */
  doubt?: string;
}

/** The run had other secrets. All that it gave is safe to show, and so is what the plain run shares with it. */
export function secretMark(secrets: readonly OpaqueValue[]): Mark {
  const isRepeated = (text: string) => scrub(text, secrets) !== text;
  return {
    hidesKey: (key, hasRival) => hasRival || isRepeated(key),
    opaque(value, other) {
      if (value instanceof OpaqueValue && value.secret) {
        return value;
      }
      const content = reveal(value);
      const texts = typeof content === 'string' && typeof other === 'string';
      const template = texts ? masked(other, content, () => HIDDEN).text : undefined;
      return new OpaqueValue(content, {
        secret: true,
        unknown: opaqueParts(value).find(part => part.unknown)?.unknown && 'a part is not known',
        template: template?.includes(HIDDEN) ? template : undefined,
        version:
          opaqueParts(value)
            .map(part => part.version)
            .join('') || undefined,
        fragments: texts ? masked(content, other, String).runs : undefined,
      });
    },
  };
}

/** The run had other stand-ins. `typed` has the variables that some words stand for. */
export function unknownMark(
  reason: string,
  { typed, secrets }: { typed: ReadonlyMap<string, string>; secrets: readonly OpaqueValue[] },
): Mark {
  return {
    doubt: reason,
    hidesKey: key =>
      scrub(
        key,
        secrets.filter(it => it.unknown === undefined),
      ) !== key,
    // No run without the secrets has it, so there is no telling what it holds of them.
    conjured: other =>
      new OpaqueValue(other, { secret: secrets.length > 0, unknown: reason, fragments: [] }),
    opaque(value, other) {
      if (value instanceof OpaqueValue && value.unknown !== undefined) {
        return value;
      }
      const content = reveal(value);
      const parts = opaqueParts(value);
      if (parts.some(part => part.secret)) {
        const template = value instanceof OpaqueValue ? value.template : undefined;
        const fragments = parts.flatMap(part => part.revealFragments());
        return new OpaqueValue(content, { secret: true, unknown: reason, template, fragments });
      }
      const known =
        typeof content === 'string' && typeof other === 'string'
          ? masked(content, other, run => typed.get(run) ?? '(unknown)')
          : undefined;
      const text = known?.text ?? '(unknown)';
      const isTyped = known?.runs.length && known.runs.every(run => typed.has(run));
      const cause = isTyped ? FED : reason;
      return new OpaqueValue(content, {
        unknown: text === '(unknown)' ? cause : `${text} (${cause})`,
        template: text,
        fragments: known?.runs,
      });
    },
  };
}

/** The run took other branches, which a cluster may take too. So an edit that only those show is a change as well. */
export function branchMark(...unknown: Parameters<typeof unknownMark>): Mark {
  const mark = unknownMark(...unknown);
  return {
    ...mark,
    sparesLone: true,
    opaque(value, other) {
      const marked = mark.opaque(value, other);
      return new OpaqueValue(marked.reveal(), {
        ...marked,
        fragments: marked.revealFragments(),
        version: hash('sha256', stringifyJson([marked.version, other])),
      });
    },
  };
}
