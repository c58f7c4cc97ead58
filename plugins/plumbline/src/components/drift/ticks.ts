import { AcceptRequest, FindingSummary } from '@plumbline/backstage-plugin-common';

/** A finding at the values that the user saw. A tick does not follow it to another value. */
export type Tick = AcceptRequest['findings'][number];

/** The most findings that one call accepts. */
export const MOST_TICKS = 100;

/** A finding as the API and the template take it, without its values. */
export function tickOf({ id, digest }: Tick): Tick {
  return { id, digest };
}

/** Whether `ticks` has this finding, at the same values. */
export function hasTick(ticks: Tick[], { id, digest }: Tick): boolean {
  return ticks.some(tick => tick.id === id && tick.digest === digest);
}

/** Whether the user may tick this finding. */
export function isTickable({ state, mayAccept }: FindingSummary): boolean {
  return state === 'open' && mayAccept;
}

/** The boxes of a list of findings. */
export type Ticks = {
  ticked: FindingSummary[];
  isFull: boolean;
  has: (finding: FindingSummary) => boolean;
  /** Ticks as many as there is room for, or unticks them all. */
  set: (findings: FindingSummary[], on: boolean) => void;
};

/** Which of these findings are ticked, by the ticks that are `kept`. One that has another value by now is not. */
export function ticksAmong(
  findings: FindingSummary[],
  kept: Tick[],
  keep: (ticks: Tick[]) => void,
): Ticks {
  const ticked = findings.filter(finding => isTickable(finding) && hasTick(kept, finding));
  return {
    ticked,
    isFull: ticked.length >= MOST_TICKS,
    has: finding => ticked.includes(finding),
    set(chosen, on) {
      const others = ticked.filter(finding => !chosen.includes(finding));
      const next = on ? [...others, ...chosen.filter(isTickable)] : others;
      keep(next.slice(0, MOST_TICKS).map(tickOf));
    },
  };
}
