import { setTimeout } from "node:timers/promises";

/** Rehearsals set RELEASE_MAX_PAUSE_MS. Waits are counted in tries, so shorter pauses change no outcome. */
export function pauseMs(seconds: number): number {
  return Math.min(seconds * 1000, Number(process.env.RELEASE_MAX_PAUSE_MS ?? Infinity));
}

export function pause(seconds: number): Promise<void> {
  return setTimeout(pauseMs(seconds));
}
