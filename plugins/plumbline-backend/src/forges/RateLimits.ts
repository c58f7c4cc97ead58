/** The quotas of all three forges start anew within an hour. In seconds. */
const LONGEST_PAUSE = 3600;

/** The pauses that one forge has asked for. Its quotas are for a login, whichever repository that asks about. */
export class RateLimits {
  /** By the `Authorization` header. A GitHub App has one for each of its installations. */
  readonly #pauses = new Map<string | undefined, number>();

  /** The end of a login's pause, while it lasts. */
  pausedUntil(authorization: string | undefined): Date | undefined {
    for (const [login, end] of this.#pauses) {
      if (end <= Date.now()) {
        this.#pauses.delete(login);
      }
    }
    const end = this.#pauses.get(authorization);
    return end === undefined ? undefined : new Date(end);
  }

  /** Begins a pause, and gives its end. The answer to a request that was under way cannot shorten one. */
  pause(authorization: string | undefined, seconds: number): Date {
    const asked = Date.now() + Math.min(seconds, LONGEST_PAUSE) * 1000;
    const end = Math.max(asked, this.#pauses.get(authorization) ?? 0);
    this.#pauses.set(authorization, end);
    return new Date(end);
  }
}
