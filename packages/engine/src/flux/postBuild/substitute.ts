import { hash } from 'node:crypto';
import { Position } from '@plumbline/kustomize';
import { Problem, setOwn } from '@plumbline/model';
import { OpaqueValue, Tracked, TrackedObject } from '../../secrets/OpaqueValue';
import { isTrackedObject, opaqueParts, reveal, textAt } from '../../secrets/tracked';
import { evaluate, Expression, hasDefault, parseTemplate } from './envsubst';
import { Variable, Variables } from './variables';
import { Place, printed, readingsOf, reread } from './yamlScalar';

const OPT_OUT = 'kustomize.toolkit.fluxcd.io/substitute';
const SUBSTITUTES = /\$[${]/;

/** A field at which substitution fails. The message quotes none of the field's text. */
export class SubstitutionError extends Error {
  constructor(
    message: string,
    readonly field: Position,
  ) {
    super(message);
  }
}

/**
 * `spec.postBuild` for the objects of one Kustomization. Flux prints each object as YAML, substitutes in that text and
 * reads it again. We do that string by string, and so know which fields a secret or unknown variable reaches.
 */
export class Substitution {
  /** The variables that were used, and whose values are not known. */
  readonly #unknownNames = new Set<string>();
  /** The variables that were used without a default, and that nothing defines. */
  readonly #undefinedNames = new Set<string>();

  /** The same text, such as `${APP}`, stands in many fields. */
  readonly #results = new Map<string, Tracked>();

  constructor(private readonly variables: Variables) {}

  apply(manifest: TrackedObject): TrackedObject {
    return !mayChange(manifest) || refusesSubstitution(manifest)
      ? manifest
      : this.#inMap(manifest, []);
  }

  /** What deserves a look, in all the objects so far. */
  warnings(): Problem[] {
    const warn = (code: string, names: Set<string>, what: string): Problem[] =>
      names.size === 0
        ? []
        : [{ code, severity: 'warning', message: `${[...names].sort().join(', ')}: ${what}` }];
    const { missingSources, setting } = this.variables;
    return [
      ...warn(
        'unresolved-variable',
        this.#unknownNames,
        `may come from ${missingSources}, which is not at hand. The fields that use them are not known. Give their values with ${setting}.`,
      ),
      ...warn(
        'undefined-variable',
        this.#undefinedNames,
        'used, but not defined. Flux puts in empty text, and from 2.9 on fails the build. Define them in spec.postBuild, give them a default, or write $${...}.',
      ),
    ];
  }

  #inMap(map: TrackedObject, field: Position): TrackedObject {
    const result: TrackedObject = {};
    for (const [key, item] of Object.entries(map)) {
      const value = this.#inValue(item, [...field, key], 'value');
      const newKey = this.#inValue(key, [...field, key], 'key');
      if (newKey instanceof OpaqueValue) {
        // A key cannot be opaque. It stays as it was typed, and its value carries the doubt.
        const version = newKey.unknown && newKey.version;
        const unknown = newKey.unknown ?? 'its key comes from a Secret';
        const secret = newKey.secret || opaqueParts(value).some(part => part.secret);
        setOwn(
          result,
          key,
          new OpaqueValue([newKey.reveal(), reveal(value)], { secret, unknown, version }),
        );
      } else {
        setOwn(result, String(newKey), value);
      }
    }
    return result;
  }

  #inValue(value: Tracked, field: Position, place: Place): Tracked {
    if (!mayChange(value)) {
      return value;
    }
    if (Array.isArray(value)) {
      return value.map((item, index) => this.#inValue(item, [...field, index], 'item'));
    }
    if (isTrackedObject(value)) {
      return this.#inMap(value, field);
    }
    try {
      const [text, isPatch] = [textAt(value)!, field.at(-1) === 'patch'];
      if (value instanceof OpaqueValue) {
        return this.#inString(text, place, isPatch, value);
      }
      const key = `${place} ${isPatch} ${text}`;
      const result = this.#results.get(key) ?? this.#inString(text, place, isPatch);
      this.#results.set(key, result);
      return result;
    } catch (error) {
      throw error instanceof SyntaxError ? new SubstitutionError(error.message, field) : error;
    }
  }

  #inString(text: string, place: Place, isPatch: boolean, before?: OpaqueValue): Tracked {
    const used: (Variable & { name: string })[] = [];
    const fragments = [...(before?.revealFragments() ?? [])];
    const expand = (expression: Expression): string => {
      const start = used.length;
      const expanded = evaluate(expression, inner => this.#use(inner, used, before !== undefined));
      const own = used.slice(start);
      const result = own.some(({ value }) => value === undefined) ? expression.source : expanded;
      if (own.some(({ secret, unknown }) => secret || unknown)) {
        fragments.push(...(isPatch ? readingsOf(result) : [result]));
      }
      return result;
    };
    const substituted = (template: string) =>
      parseTemplate(template)
        .map(part => (typeof part === 'string' ? part : expand(part)))
        .join('');

    const yaml = substituted(printed(text));
    const secret = Boolean(before?.secret) || used.some(variable => variable.secret);
    const doubts = used.filter(variable => variable.unknown);
    if (doubts.length === 0 && before?.unknown === undefined) {
      const content = reread(yaml, place);
      const versions = [before, ...used].flatMap(source => source?.version ?? []);
      return secret
        ? new OpaqueValue(content, {
            secret,
            fragments,
            template: before ? before.template : text,
            version: versions.length > 0 ? digestOf(versions) : undefined,
          })
        : content;
    }
    // Without the real value there is no telling what YAML would make of it, so the text is not read again.
    const content = substituted(text);
    const reasons = [...new Set(doubts.map(({ name, unknown }) => `${name} ${unknown}`))].join(
      '; ',
    );
    return new OpaqueValue(content, {
      secret,
      unknown: before?.unknown ?? (secret ? reasons : `${content} (${reasons})`),
      template: before ? before.template : text,
      // A known variable in the default of an unknown one is not in the content, yet its change must show.
      version: digestOf([before?.version, used.map(({ value, version }) => [value, version])]),
      fragments,
    });
  }

  #use(expression: Expression, used: (Variable & { name: string })[], quietly: boolean): string {
    const { name } = expression;
    const variable = this.variables.get(name);
    if (variable) {
      used.push({ ...variable, name });
    }
    // A name inside a secret is a part of that secret.
    if (!quietly && variable?.unknown && !variable.version) {
      this.#unknownNames.add(name);
    } else if (!quietly && !variable && !hasDefault(expression)) {
      this.#undefinedNames.add(name);
    }
    return variable?.value ?? '';
  }
}

/** Whether any key or text in a value calls for substitution. What has none is shared, not copied. */
function mayChange(value: Tracked): boolean {
  const content = value instanceof OpaqueValue ? textAt(value) : value;
  if (typeof content === 'string') {
    return content.includes('$') && SUBSTITUTES.test(content);
  }
  if (typeof content !== 'object' || content === null) {
    return false;
  }
  if (Array.isArray(content)) {
    return content.some(mayChange);
  }
  for (const key in content) {
    if (mayChange(key) || mayChange((content as TrackedObject)[key])) {
      return true;
    }
  }
  return false;
}

function digestOf(value: unknown): string {
  return hash('sha256', JSON.stringify(value));
}

/** Whether an object has switched substitution off for itself. */
export function refusesSubstitution(manifest: TrackedObject): boolean {
  return ['labels', 'annotations'].some(
    map => textAt(manifest, 'metadata', map, OPT_OUT) === 'disabled',
  );
}
