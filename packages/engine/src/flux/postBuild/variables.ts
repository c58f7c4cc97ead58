import { hash } from 'node:crypto';
import { describeRef, FieldPath, ObjectRef } from '@plumbline/model';
import { ProblemError } from '../../ProblemError';
import { Declaration } from '../../render/Declaration';
import { placeOf } from '../../render/placeOf';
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
  /** Changes with a value that is not at hand, such as by its ciphertext. */
  version?: string;
  /** The value is from the config or `--var`, for want of the real one. */
  standsIn?: boolean;
  definedAt?: { holder: Declaration; path: FieldPath };
}

/** The variables of one Kustomization. */
export class Variables {
  readonly #defined = new Map<string, Variable>();
  /** The ConfigMaps and Secrets that are not at hand. Any variable may come from them. */
  readonly #missing: ObjectRef[] = [];
  /** The variables that one of those may override. */
  readonly #overridable = new WeakSet<Variable>();
  /** The ConfigMaps and Secrets that it names, and whether Flux fails without each. */
  readonly sources: { ref: ObjectRef; required: boolean }[] = [];

  private constructor(
    /** Where a user gives the values that stand in. */
    readonly setting: string,
  ) {}

  /** `undefined` when Flux would not substitute at all. */
  static async of(
    owner: Declaration,
    { postBuild }: KustomizationSpec,
    context: ClusterContext,
  ): Promise<Variables | undefined> {
    const { name: cluster, variablesSetting } = context.entry;
    const variables = new Variables(variablesSetting ?? `plumbline.clusters.${cluster}.variables`);
    for (const { kind, name, optional } of postBuild?.substituteFrom ?? []) {
      const ref = { group: '', kind, namespace: owner.ref.namespace, name };
      variables.sources.push({ ref, required: !optional });
      const holder = await findHolder(ref, context);
      if (holder === 'unreadable') {
        variables.#addMissingSource(ref);
      } else if (holder !== 'absent') {
        variables.#defineAll(holder, ['data'], kind === 'Secret');
        variables.#defineAll(holder, ['stringData'], false);
      } else if (!optional) {
        const message = `${describeRef(ref)} is not in the cluster. Create it, or mark it optional in spec.postBuild.substituteFrom.`;
        throw new ProblemError('variable-source-missing', message);
      }
    }
    variables.#defineAll(owner, ['spec', 'postBuild', 'substitute'], false);
    variables.#addStandIns(context);
    const isEmpty = variables.#defined.size === 0 && variables.#missing.length === 0;
    return isEmpty && postBuild?.substituteStrategy !== 'Always' ? undefined : variables;
  }

  /** The sources that are not at hand, in words. */
  get missingSources(): string {
    return this.#missing.map(ref => describeRef(ref)).join(' or ');
  }

  /** `undefined` when the variable is known not to be defined. */
  get(name: string): Variable | undefined {
    const defined = this.#defined.get(name);
    if (defined || this.#missing.length === 0) {
      return defined;
    }
    return { secret: false, unknown: `may come from ${this.missingSources}` };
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
    // A warning about a missing source names the setting.
    return JSON.stringify([defined, this.missingSources && [this.missingSources, this.setting]]);
  }

  #addMissingSource(source: ObjectRef): void {
    this.#missing.push(source);
    for (const variable of this.#defined.values()) {
      variable.unknown ??= `may be overridden by ${describeRef(source)}`;
      this.#overridable.add(variable);
    }
  }

  /** A stand-in is as secret as what it stands for, and changes when that does. */
  #addStandIns({ entry, applied }: ClusterContext): void {
    const isFromSecret = this.#missing.every(({ kind }) => kind === 'Secret');
    for (const [name, given] of Object.entries(entry.variables ?? {})) {
      const defined = this.#defined.get(name);
      const isMissing = defined ? this.#overridable.has(defined) : this.#missing.length > 0;
      if (isMissing || (defined?.secret && defined.unknown)) {
        this.#defined.set(name, {
          value: given.replaceAll('\n', ''),
          secret: Boolean(defined?.secret) || (isMissing && isFromSecret),
          // A live value has no version to be compared with.
          version: applied ? undefined : defined?.version,
          standsIn: true,
        });
      }
    }
  }

  #defineAll(holder: Declaration, path: string[], base64: boolean): void {
    const map = valueAt(holder.manifest, ...path);
    for (const [name, value] of Object.entries(isTrackedObject(map) ? map : {})) {
      const definedAt = { holder, path: [...path, name] };
      if (!VALID_NAME.test(name)) {
        const message = `"${name}" in ${describeRef(holder.ref)} is not a variable name. Use letters, digits and underscores.`;
        throw new ProblemError(
          'invalid-variable',
          message,
          placeOf(holder.originOf(definedAt.path)),
        );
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
