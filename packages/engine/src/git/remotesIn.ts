/** The keys of Git's config that {@link remotesIn} reads. */
export const REMOTE_KEYS = String.raw`^(remote\..*\.url|url\..*\.insteadof)$`;

/**
 * The URLs of a clone's remotes, that of `origin` first, from the output of `git config --get-regexp`. Each counts both
 * as written and as `insteadOf` rewrites it: a rule may spell out a short name, or lead to a local proxy.
 */
export function remotesIn(config: string): string[] {
  const rules = [...config.matchAll(/^url\.(.*)\.insteadof (.*)$/gm)].sort(
    ([, , a], [, , b]) => b.length - a.length,
  );
  return [...config.matchAll(/^remote\.(.*)\.url (.*)$/gm)]
    .sort(([, a], [, b]) => Number(b === 'origin') - Number(a === 'origin'))
    .flatMap(([, , url]) => {
      const [, base, prefix] = rules.find(([, , start]) => url.startsWith(start)) ?? [];
      return base ? [url, base + url.slice(prefix!.length)] : [url];
    });
}
