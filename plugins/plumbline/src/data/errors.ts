import { ResponseError } from '@backstage/errors';

/** The HTTP status with which the backend refused, if it did. */
export function statusOf(error: unknown): number | undefined {
  return ResponseError.is(error) ? error.statusCode : undefined;
}

/** Whether an earlier answer must no longer be shown: it is refused now, or gone. */
export function isWithdrawn(error: unknown): boolean {
  return [403, 404].includes(statusOf(error) ?? 0);
}
