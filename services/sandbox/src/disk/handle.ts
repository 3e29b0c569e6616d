import {
  chmodSync,
  closeSync,
  constants,
  fstatSync,
  openSync,
  readdirSync,
  rmdirSync,
  type Stats,
  unlinkSync,
} from "node:fs";
import { setImmediate as breathe } from "node:timers/promises";
import { sandboxUser } from "../engines/engine.ts";

/** Linux's O_PATH: names a file without opening it, so a FIFO cannot block and a device is not touched. */
const O_PATH = 0o10000000;
const MAX_BUSY_MS = 20;

export type Name = string | Buffer;

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

/**
 * One file or directory in a tree that untrusted processes are changing. Each is reached from its parent's handle
 * and never through a link, so swapping a name for a link cannot lead the worker out of the tree.
 */
export class Handle {
  readonly stats: Stats;
  /** A path that means this very file, wherever it is moved to. */
  readonly self: string;
  private widened = false;

  private constructor(private readonly fd: number) {
    this.stats = fstatSync(fd);
    this.self = `/proc/self/fd/${fd}`;
  }

  /** Only the last component of `path` may be under a sandbox's control. */
  static open(path: Name): Handle {
    return new Handle(openSync(path, O_PATH | constants.O_NOFOLLOW));
  }

  /** For calls that do not follow a link in the last component. */
  at(name: Name): Name {
    return typeof name === "string" ? `${this.self}/${name}` : Buffer.concat([Buffer.from(`${this.self}/`), name]);
  }

  /** A worker that is not root is bound by the modes that commands set. It owns the files, so it lifts them until `close`. */
  unlock(): this {
    const needed = this.stats.isDirectory() ? 0o700 : 0o400;
    if (!sandboxUser.isWorker || this.stats.isSymbolicLink() || (this.stats.mode & needed) === needed) return this;
    chmodSync(this.self, (this.stats.mode & 0o7777) | needed);
    this.widened = true;
    return this;
  }

  close(): void {
    if (this.widened) chmodSync(this.self, this.stats.mode & 0o7777);
    closeSync(this.fd);
  }
}

/** Disk work uses synchronous calls, which are several times faster. Ask `due` often, so that the worker still answers. */
export class Pace {
  private since = performance.now();

  get due(): boolean {
    return performance.now() - this.since > MAX_BUSY_MS;
  }

  async rest(): Promise<void> {
    await breathe();
    this.since = performance.now();
  }
}

/** Removes whatever is at `path`, with all below it. */
export async function removeTree(path: Name, pace: Pace = new Pace()): Promise<void> {
  if (pace.due) await pace.rest();
  try {
    return unlinkSync(path);
  } catch (error) {
    if (codeOf(error) === "ENOENT") return;
    if (codeOf(error) !== "EISDIR") throw error;
  }
  const directory = Handle.open(path).unlock();
  try {
    if (directory.stats.isDirectory())
      for (const name of readdirSync(directory.self, "buffer")) await removeTree(directory.at(name), pace);
  } finally {
    directory.close();
  }
  rmdirSync(path);
}
