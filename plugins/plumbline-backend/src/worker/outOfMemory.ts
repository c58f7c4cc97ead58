const HEAP_FLAG = /--max[-_]old[-_]space[-_]size\S*/g;

/** Names the limit that a thread's heap has met. Node's own flag, of which the last counts, overrides the configuration. */
export function outOfMemory(
  memory: number,
  flags = [process.env.NODE_OPTIONS ?? '', ...process.execArgv],
): Error {
  const flag = flags.join(' ').match(HEAP_FLAG)?.at(-1);
  return new Error(
    flag
      ? `It needs more memory than Node's ${flag} allows, which overrides plumbline.workers.memory.`
      : `It needs more than the ${memory} MiB of plumbline.workers.memory.`,
  );
}
