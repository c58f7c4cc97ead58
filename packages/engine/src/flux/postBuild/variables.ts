import { hash } from 'node:crypto';
import { describeRef, FieldPath, ObjectRef } from '@plumbline/model';
import { ProblemError } from '../../ProblemError';
import { Declaration } from '../../render/Declaration';
import { OpaqueValue, Tracked } from '../../secrets/OpaqueValue';
import { fingerprint, isTrackedObject, reveal, valueAt } from '../../secrets/tracked';
import { ClusterContext } from '../ClusterContext';
import { findHolder } from '../findHolder';
import { KustomizationSpec } from '../specs';

const VALID_NAME = /^[A-Za-z_]\w*$/;

/** One variable of `spec.postBuild`. */
export interface Variable {
  /** For an unknown variable, the likeliest value, if there is one. */
  value?: string;
  secret: boolean;
  /** Why its value is not known. */
  unknown?: string;
  version?: string;
  definedAt?: { holder: Declaration; path: FieldPath };
}

/** The variables of one Kustomization. */
export class Variables {
  readonly #defined = new Map<string, Variable>();
  /** The ConfigMaps and Secrets that are not at hand. Any variable may come from them. */
  readonly missingSources: string[] = [];
  /** The ConfigMaps and Secrets that it names, and whether Flux fails without each. */
  readonly sources: { ref: ObjectRef; required: boolean }[] = [];

  /** `undefined` when Flux would not substitute at all. */
  static async of(
    owner: Declaration,
    { postBuild }: KustomizationSpec,
    context: ClusterContext,
  ): Promise<Variables | undefined> {
    const variables = new Variables();
    for (const { kind, name, optional } of postBuild?.substituteFrom ?? []) {
      const ref = { group: '', kind, namespace: owner.ref.namespace, name };
      variables.sources.push({ ref, required: !optional });
      const holder = await findHolder(ref, context);
      if (holder === 'unreadable') {
        variables.#addMissingSource(describeRef(ref));
      } else if (holder !== 'absent') {
        variables.#defineAll(holder, ['data'], kind === 'Secret');
        variables.#defineAll(holder, ['stringData'], false);
      } else if (!optional) {
        const message = `${describeRef(ref)} is not in the cluster. Create it, or mark it optional in spec.postBuild.substituteFrom.`;
        throw new ProblemError('variable-source-missing', message);
      }
    }
    variables.#defineAll(owner, ['spec', 'postBuild', 'substitute'], false);
    const isEmpty = variables.#defined.size === 0 && variables.missingSources.length === 0;
    return isEmpty && postBuild?.substituteStrategy !== 'Always' ? undefined : variables;
  }

  /** `undefined` when the variable is known not to be defined. */
  get(name: string): Variable | undefined {
    const defined = this.#defined.get(name);
    if (defined || this.missingSources.length === 0) {
      return defined;
    }
    return { secret: false, unknown: `may come from ${this.missingSources.join(' or ')}` };
  }

  /** Every variable that something defines. */
  entries(): [name: string, variable: Variable][] {
    return [...this.#defined];
  }

  /** Equal for variables that substitute alike. It holds secrets. */
  fingerprint(): string {
    const defined = this.entries().map(([name, { value, secret, unknown, version }]) => [
      name,
      value,
      secret,
      unknown,
      version,
    ]);
    return JSON.stringify([defined, this.missingSources]);
  }

  #addMissingSource(source: string): void {
    this.missingSources.push(source);
    for (const variable of this.#defined.values()) {
      variable.unknown ??= `may be overridden by ${source}`;
    }
  }

  #defineAll(holder: Declaration, path: string[], base64: boolean): void {
    const map = valueAt(holder.manifest, ...path);
    for (const [name, value] of Object.entries(isTrackedObject(map) ? map : {})) {
      const definedAt = { holder, path: [...path, name] };
      if (!VALID_NAME.test(name)) {
        const { file, line } = holder.originOf(definedAt.path) ?? {};
        const message = `"${name}" in ${describeRef(holder.ref)} is not a variable name. Use letters, digits and underscores.`;
        throw new ProblemError('invalid-variable', message, { file, line });
      }
      this.#defined.set(name, { ...toVariable(value, base64), definedAt });
    }
  }
}

function toVariable(value: Tracked, base64: boolean): Variable {
  const secret = value instanceof OpaqueValue && value.secret;
  if (value instanceof OpaqueValue && value.unknown !== undefined) {
    return {
      secret,
      unknown: 'has a value that is not known',
      version: hash('sha256', fingerprint(value)),
    };
  }
  const written = String(reveal(value) ?? '');
  const decoded = base64 ? Buffer.from(written, 'base64').toString() : written;
  return { value: decoded.replaceAll('\n', ''), secret };
}
