import type { Stats } from "node:fs";
import type { Entry } from "@belay/protocol";

/** File times come from a coarse clock: two writes this close together can bear the same ctime. */
const CLOCK_TICK_MS = 20;
const WHOLE_SECOND_TICK_MS = 2000;

/** A file's entry, and the stat it had when that was true. ctime is in it because a command can forge mtime. */
export interface Sighting {
  entry: Entry;
  ino: number;
  size: number;
  mtimeMs: number;
  ctimeMs: number;
}

export type Sightings = Map<string, Sighting>;

/** Nothing, if the file could still change unnoticed after `quietUntil`, the last moment it is known to have been `entry`. */
export function sighting(
  entry: Entry,
  { ino, size, mtimeMs, ctimeMs }: Stats,
  quietUntil: number,
): Sighting | undefined {
  const tick = ctimeMs % 1000 === 0 ? WHOLE_SECOND_TICK_MS : CLOCK_TICK_MS;
  return ctimeMs + tick < quietUntil ? { entry, ino, size, mtimeMs, ctimeMs } : undefined;
}

export function stillHolds(seen: Sighting, stats: Stats): boolean {
  return (
    seen.ctimeMs === stats.ctimeMs &&
    seen.mtimeMs === stats.mtimeMs &&
    seen.size === stats.size &&
    seen.ino === stats.ino
  );
}
