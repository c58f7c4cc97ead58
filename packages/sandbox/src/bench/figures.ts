/** One row of the report. A row without a goal is there for context. */
export type Figure = { work: string; result: string; goal?: string; isMet?: boolean };

/** The middle one. */
export const median = (values: number[]) =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

/** How long something takes, in milliseconds. */
export async function timeOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The results of doing something several times, one after another. */
export async function repeat<Result>(times: number, work: (round: number) => Promise<Result>) {
  const results: Result[] = [];
  for (let round = 0; round < times; round++) {
    results.push(await work(round));
  }
  return results;
}

/** A number with thousands separators, and three digits that count. */
export const number = (value: number) =>
  value.toLocaleString('en', { maximumSignificantDigits: 3 });

/** Milliseconds, in the unit that suits them. */
export const duration = (ms: number) => (ms < 1000 ? `${number(ms)} ms` : `${number(ms / 1000)} s`);

/** Bytes as MiB. */
export const mebibytes = (bytes: number) => `${number(bytes / 2 ** 20)} MiB`;

/** A row whose goal is to be some times faster than flux. */
export function againstFlux(
  work: string,
  ms: { ours: number; flux: number },
  goal: number,
): Figure {
  const ratio = ms.flux / ms.ours;
  return {
    work,
    result: `${number(ratio)} times: ${duration(ms.ours)} against ${duration(ms.flux)}`,
    goal: `${goal} times`,
    isMet: ratio >= goal,
  };
}
