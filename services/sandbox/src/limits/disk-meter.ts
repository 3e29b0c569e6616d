import { execFile } from "node:child_process";
import { statfsSync } from "node:fs";
import { MB } from "./limits.ts";

/** Others' deletions can hide a sandbox's growth, so one that may be this near its limit is measured. */
const MARGIN_BYTES = 256 * MB;
/** However quiet the disk looks, a sandbox with processes is measured this often. */
const RECHECK_MS = 60_000;
/** In the background, a measurement is followed by a rest this many times as long. */
const REST_FACTOR = 4;

/**
 * Holds a sandbox to its disk limit on any file system. Measuring walks the sandbox, so it is done only when the whole
 * file system has lost enough room, since the last time, for the sandbox to be near its limit.
 */
export class DiskMeter {
  private last: { used: number; free: number; at: number; tookMs: number };
  private patrolling = false;

  constructor(
    private readonly directories: [string, ...string[]],
    private readonly limitBytes: number,
  ) {
    this.last = { used: 0, free: this.free(), at: performance.now(), tookMs: 0 };
  }

  /** For the end of a command. */
  async isOver(): Promise<boolean> {
    return this.mayBeOver() && this.measure();
  }

  /** As `isOver`, for calling often while processes run. */
  async patrol(): Promise<boolean> {
    const restedMs = performance.now() - this.last.at;
    if (this.patrolling || restedMs < REST_FACTOR * this.last.tookMs) return false;
    if (restedMs < RECHECK_MS && !this.mayBeOver()) return false;
    this.patrolling = true;
    return this.measure().finally(() => (this.patrolling = false));
  }

  private mayBeOver(): boolean {
    return this.last.used + Math.max(0, this.last.free - this.free()) + MARGIN_BYTES > this.limitBytes;
  }

  private async measure(): Promise<boolean> {
    const [free, startedAt] = [this.free(), performance.now()];
    // du fails when a file vanishes under it, and still gives the total of the rest.
    const listing = await new Promise<string>((resolve) =>
      execFile("du", ["-skc", "--", ...this.directories], (_, stdout) => resolve(stdout)),
    );
    const used = 1024 * Number.parseInt(listing.trim().split("\n").at(-1) || "0", 10);
    this.last = { used, free, at: performance.now(), tookMs: performance.now() - startedAt };
    return used > this.limitBytes;
  }

  private free(): number {
    const { bfree, bsize } = statfsSync(this.directories[0]);
    return bfree * bsize;
  }
}
