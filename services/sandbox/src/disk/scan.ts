import { isUtf8 } from "node:buffer";
import { closeSync, lstatSync, openSync, readdirSync, readlinkSync, readSync, type Stats } from "node:fs";
import { type ByteSource, chunkContent } from "@belay/bus";
import {
  BelayError,
  CHUNK_BYTES,
  type Change,
  type Collection,
  type Content,
  childPath,
  type Entry,
  limits,
  pathFault,
  sameEntry,
} from "@belay/protocol";
import { codeOf, Handle, Pace } from "./handle.ts";
import { type Sightings, sighting, stillHolds } from "./sightings.ts";

/** How often a name may turn from a link into something else while it is being read. */
const SWAP_ATTEMPTS = 50;

export interface ScanOptions {
  root: string;
  /** The tree to compare with. */
  stored: ReadonlyMap<string, Entry>;
  /** Spares reading the files that have not changed. The scan keeps it up to date. */
  sightings: Sightings;
  ignores(path: string, isDirectory: boolean): boolean;
  maxFileBytes: number;
  /** Names a changed file's content, and stores it if it may be stored. */
  keep(path: string, bytes: ByteSource): Promise<Content>;
}

export type Findings = Omit<Collection, "base">;

/** Compares a directory with a stored tree, by the stat of every entry. Whatever cannot be read is a fault, never a deletion. */
export async function scan(options: ScanOptions): Promise<Findings> {
  const { root, stored, sightings } = options;
  const findings: Findings = { changes: [], skipped: [], faults: [] };
  const present = new Set<string>();
  const pace = new Pace();

  const found = (path: string, after: Entry): void => {
    const before = stored.get(path) ?? null;
    present.add(path);
    if (!sameEntry(before, after)) findings.changes.push({ path, before, after });
  };
  const skip = (path: string, reason: string): void => void findings.skipped.push({ path, reason });

  async function visitChildren(directory: Handle, path: string): Promise<void> {
    for (const name of namesIn(directory, (shown) => skip(childPath(path, shown), "its name is not UTF-8"))) {
      if (pace.due) await pace.rest();
      if (findings.changes.length > limits.commitPaths) return;
      const child = childPath(path, name);
      try {
        const seen = sightings.get(child);
        if (seen && stillHolds(seen, lstatSync(directory.at(name)))) found(child, seen.entry);
        else await visit(directory, name, child);
      } catch (error) {
        if (error instanceof BelayError) throw error;
        if (codeOf(error) !== "ENOENT")
          findings.faults.push({ path: child, code: "unreadable", message: `cannot be read: ${codeOf(error)}` });
      }
    }
  }

  async function visit(directory: Handle, name: string, path: string, attempt = 1): Promise<void> {
    const handle = Handle.open(directory.at(name));
    try {
      const { stats } = handle;
      if (!stored.has(path)) {
        const fault = pathFault(path);
        if (fault) return skip(path.slice(0, limits.pathBytes), `a path ${fault}`);
        if (options.ignores(path, stats.isDirectory())) return;
      }
      if (stats.isFile()) return await visitFile(handle, path);
      if (stats.isDirectory()) {
        found(path, { kind: "directory", mode: stats.mode & 0o7777 });
        return await visitChildren(handle.unlock(), path);
      }
      if (!stats.isSymbolicLink()) return skip(path, `${specialKind(stats)} cannot be stored`);
      const target = readlinkSync(directory.at(name), "buffer");
      return isUtf8(target)
        ? found(path, { kind: "symlink", target: target.toString() })
        : skip(path, "its target is not UTF-8");
    } catch (error) {
      if (codeOf(error) !== "EINVAL" || attempt === SWAP_ATTEMPTS) throw error;
    } finally {
      handle.close();
    }
    return visit(directory, name, path, attempt + 1);
  }

  async function visitFile(file: Handle, path: string): Promise<void> {
    const { stats } = file;
    const readAt = Date.now();
    const before = stored.get(path);
    const read = (): ByteSource => chunksOf(file.unlock(), pace);
    // A file that was only touched is not sent again.
    const same =
      before?.kind === "file" &&
      before.size === stats.size &&
      before.blob === (await chunkContent(read(), () => {})).blob;
    if (!same && stats.size > options.maxFileBytes) {
      const message = `${stats.size} bytes is over the limit of ${options.maxFileBytes}`;
      return void findings.faults.push({ path, code: "file_too_large", message });
    }
    const { blob, size } = same ? before : await options.keep(path, read());
    const entry: Entry = { kind: "file", mode: stats.mode & 0o7777, blob, size };
    found(path, entry);
    // Only what is stored is remembered, so that a change that was never kept is read again.
    const seen = same && sighting(entry, stats, readAt);
    if (seen) sightings.set(path, seen);
    else sightings.delete(path);
  }

  const top = Handle.open(root).unlock();
  await visitChildren(top, "/").finally(() => top.close());
  if (findings.changes.length > limits.commitPaths)
    findings.faults.push({
      code: "too_many_changes",
      message: `more than ${limits.commitPaths} paths changed at once`,
    });
  if (findings.faults.length > 0) return { ...findings, changes: [] };

  const deleted: Change[] = [];
  for (const [path, before] of stored) if (!present.has(path)) deleted.push({ path, before, after: null });
  return { ...findings, changes: [...findings.changes, ...deleted].sort(byPath) };
}

/** Puts a directory before everything in it. */
export function byPath(a: { path: string }, b: { path: string }): number {
  return a.path < b.path ? -1 : 1;
}

function namesIn(directory: Handle, onInvalid: (shown: string) => void): string[] {
  const names = readdirSync(directory.self);
  if (!names.some((name) => name.includes("\uFFFD"))) return names;
  const raw = readdirSync(directory.self, "buffer");
  for (const name of raw) if (!isUtf8(name)) onInvalid(name.toString());
  return raw.filter((name) => isUtf8(name)).map(String);
}

/** Reads no more than the size that was checked, however fast the file grows. */
async function* chunksOf(file: Handle, pace: Pace): AsyncGenerator<Uint8Array> {
  const fd = openSync(file.self, "r");
  try {
    for (let left = file.stats.size; left > 0; ) {
      const chunk = Buffer.allocUnsafe(Math.min(left, CHUNK_BYTES));
      const length = readSync(fd, chunk);
      if (length === 0) return;
      left -= length;
      yield chunk.subarray(0, length);
      if (pace.due) await pace.rest();
    }
  } finally {
    closeSync(fd);
  }
}

function specialKind(stats: Stats): string {
  if (stats.isFIFO()) return "a FIFO";
  return stats.isSocket() ? "a socket" : "a device";
}
