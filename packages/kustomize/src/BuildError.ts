import type { Location, Position } from './contract';

/** The codes of the errors that end a build. `docs/problems.md` says what each means. */
type ErrorCode =
  | 'ambiguous-reference'
  | 'cycle'
  | 'duplicate-resource'
  | 'generator-before-component'
  | 'generator-failed'
  | 'invalid-kustomization'
  | 'invalid-patch'
  | 'invalid-resource'
  | 'invalid-yaml'
  | 'limit-exceeded'
  | 'outside-root'
  | 'path-not-found'
  | 'patch-failed'
  | 'remote-missing'
  | 'transformer-failed'
  | 'unsupported';

/** Turns a line of some text into a place that a person can open. */
export type Source = (line: number) => Location;

/**
 * Ends a build. Code that finds a fault says what it knows, and its callers fill in the rest on the way up.
 * The message never quotes a value, since any value may be a secret.
 */
export class BuildError extends Error {
  /** The line in the text being read, until {@link readingFrom} makes it a location. */
  line?: number;
  at?: Location;
  /** The field at fault. A traced build can tell which line set it. */
  field?: Position;
  /** The entries that led to the kustomization at fault, outermost first. */
  via?: readonly Location[];

  constructor(
    readonly code: ErrorCode,
    message: string,
    where?: Location | number,
  ) {
    super(message);
    if (typeof where === 'number') {
      this.line = where;
    } else {
      this.at = where;
    }
  }
}

/** Runs `work`, and lets `amend` add to the error that it may throw. */
export function amending<T>(work: () => T, amend: (error: BuildError) => void): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof BuildError) {
      amend(error);
    }
    throw error;
  }
}

/** Runs `read` on text from `source`, and places its errors there. */
export function readingFrom<T>(source: Source, read: () => T): T {
  return amending(read, error => {
    error.at ??= source(error.line ?? 1);
  });
}

/** Whether an error says that kustomize would refuse the input, and not that we gave up on it. */
export function isRefusal(error: unknown): error is BuildError {
  return (
    error instanceof BuildError &&
    !['limit-exceeded', 'unsupported', 'outside-root', 'remote-missing'].includes(error.code)
  );
}

/** What `work` gives, or `undefined` where kustomize would refuse its input and try something else. */
export function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (isRefusal(error)) {
      return undefined;
    }
    throw error;
  }
}
