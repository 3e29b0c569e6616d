import { createHash, randomUUID } from "node:crypto";
import {
  chmodSync,
  createReadStream,
  lstatSync,
  mkdirSync,
  readlinkSync,
  renameSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { BelayClient } from "@belay/client";
import { parentPath, type TreeEntry } from "@belay/protocol";

/** Set-user-id and its kin are never taken out of a sandbox. */
const PERMISSION_BITS = 0o777;

/** A workspace as it was at one commit, for comparing with local files and for writing them. */
export class Snapshot {
  private readonly directories = new Map<string, Promise<Map<string, TreeEntry>>>();

  constructor(
    private readonly client: BelayClient,
    private readonly workspaceId: string,
    private readonly at: string,
  ) {}

  async entry(path: string): Promise<TreeEntry | undefined> {
    const parent = parentPath(path);
    const listing = this.directories.get(parent) ?? this.list(parent);
    this.directories.set(parent, listing);
    return (await listing).get(path);
  }

  /** Whether what is at `place` is what the snapshot has at `path`. Absence matches absence. */
  async matches(path: string, place: string): Promise<boolean> {
    const [entry, stats] = [await this.entry(path), lstatSync(place, { throwIfNoEntry: false })];
    if (!entry || !stats) return !entry && !stats;
    if (entry.kind === "symlink") return stats.isSymbolicLink() && readlinkSync(place) === entry.target;
    if (((entry.mode ?? 0) ^ stats.mode) & PERMISSION_BITS) return false;
    if (entry.kind === "directory") return stats.isDirectory();
    if (!stats.isFile() || stats.size !== entry.size) return false;
    return (await digest(createReadStream(place))) === (await digest(await this.read(path)));
  }

  /** A file or a link takes its place in one step. A directory is made if need be, and gets its mode from `setMode`. */
  async write({ kind, path, mode = 0, target = "" }: TreeEntry, place: string): Promise<void> {
    if (kind === "directory") return void mkdirSync(place, { recursive: true });
    const partial = join(dirname(place), `.belay-${randomUUID()}`);
    try {
      if (kind === "symlink") symlinkSync(target, partial);
      else {
        await writeFile(partial, await this.read(path), { flag: "wx", mode: 0o600 });
        setMode(partial, mode);
      }
      renameSync(partial, place);
    } finally {
      rmSync(partial, { force: true });
    }
  }

  private async read(path: string): Promise<AsyncIterable<Uint8Array> | Uint8Array[]> {
    return (await this.client.workspaces.readFile(this.workspaceId, path, { at: this.at })).body ?? [];
  }

  private async list(path: string): Promise<Map<string, TreeEntry>> {
    const entries = new Map<string, TreeEntry>();
    if (path !== "/" && (await this.entry(path))?.kind !== "directory") return entries;
    let after: string | undefined;
    do {
      const page = await this.client.workspaces.tree(this.workspaceId, { path, at: this.at, after });
      for (const entry of page.data) entries.set(entry.path, entry);
      after = page.next ?? undefined;
    } while (after);
    return entries;
  }
}

export function setMode(place: string, mode: number): void {
  chmodSync(place, mode & PERMISSION_BITS);
}

async function digest(bytes: AsyncIterable<Uint8Array> | Uint8Array[]): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of bytes) hash.update(chunk);
  return hash.digest("hex");
}
