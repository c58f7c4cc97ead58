import type { Problem } from '@plumbline/model';
import type { BuildRequest, Location } from '../contract';
import { defaultLimits, Limits } from '../limits';
import { Schemas } from '../schema/Schemas';
import { Budget } from './Budget';
import { Files } from './Files';
import { describeLocation, WarningCode, warningProblem } from './problems';
import { Trail } from './Trail';

/** What all parts of one build share. */
export class Session {
  readonly limits: Limits;
  readonly budget: Budget;
  readonly files: Files;
  readonly schemas = new Schemas();
  readonly trail = new Trail();
  readonly trace: boolean;
  readonly secretEnvFile: BuildRequest['secretEnvFile'];
  readonly #warnings = new Map<string, Problem>();

  constructor(request: Omit<BuildRequest, 'directory' | 'rewrite'>) {
    const given = Object.entries(request.limits ?? {}).filter(([, limit]) => limit !== undefined);
    this.limits = { ...defaultLimits, ...Object.fromEntries(given) };
    this.budget = new Budget(this.limits);
    this.files = new Files(request.tree, this.budget, this.trail, request);
    this.trace = request.trace ?? false;
    this.secretEnvFile = request.secretEnvFile;
  }

  get warnings(): Problem[] {
    return [...this.#warnings.values()];
  }

  /** Warns once for each place, however often it is included. */
  warn(code: WarningCode, message: string, at: Location): void {
    const key = `${code} ${describeLocation(at)}`;
    if (!this.#warnings.has(key)) {
      this.#warnings.set(key, warningProblem(code, message, at));
    }
  }
}

/** The kustomization in which something is at work. */
export interface Scope {
  session: Session;
  /** What its paths are relative to. */
  directory: string;
  /** A Component is written for many parents, so it is fine for its entries to match nothing. */
  isGeneric: boolean;
}

/** Warns of an entry that changed nothing, if a person wrote it for this very build. */
export function warnUnmatched({ session, isGeneric }: Scope, message: string, at: Location): void {
  if (!isGeneric && 'file' in at) {
    session.warn('matches-nothing', message, at);
  }
}
