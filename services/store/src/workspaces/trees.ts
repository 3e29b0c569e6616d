import { hashOf } from "@belay/bus";
import { type Access, type Change, childPath, type Entry, sameEntry, segmentsOf } from "@belay/protocol";
import { LRUCache } from "lru-cache";
import type { Sql } from "../database.ts";
import { getObjects, putObjects } from "./objects.ts";

const CACHED_ENTRIES = 200_000;
const SAVE_BATCH_BYTES = 4 * 1024 * 1024;

/** An entry as a tree stores it: a directory also names the tree of its children. */
export type Node = Exclude<Entry, { kind: "directory" }> | { kind: "directory"; mode: number; tree: string };

/** A directory's children, in order of name. Stored as the JSON of its `[name, node]` pairs. */
export type Listing = ReadonlyMap<string, Node>;

export const EMPTY_TREE = hashOf(Buffer.from("[]"));
export const DIRECTORY_MODE = 0o755;

export type TreeCache = LRUCache<string, Listing>;

export function newTreeCache(): TreeCache {
  return new LRUCache({ maxSize: CACHED_ENTRIES, sizeCalculation: (listing) => listing.size + 1 });
}

export function entryOf(node: Node | undefined): Entry | null {
  return node?.kind === "directory" ? { kind: "directory", mode: node.mode } : (node ?? null);
}

export function treeOf(node: Node | undefined): string {
  return node?.kind === "directory" ? node.tree : EMPTY_TREE;
}

/** Reads and writes Merkle trees for one operation. New trees are held back until `save`. */
export class Trees {
  private readonly unsaved = new Map<string, { listing: Listing; bytes: Buffer }>();
  /** A listing larger than the whole cache would otherwise be fetched again for each of its entries. */
  private readonly oversized = new Map<string, Listing>();

  constructor(
    private readonly sql: Sql,
    private readonly cache: TreeCache,
  ) {}

  async read(tree: string): Promise<Listing> {
    if (tree === EMPTY_TREE) return new Map();
    const known = this.unsaved.get(tree)?.listing ?? this.cache.get(tree) ?? this.oversized.get(tree);
    if (known) return known;
    const [bytes] = await getObjects(this.sql, [tree]);
    const listing = new Map<string, Node>(JSON.parse(String(bytes)));
    (listing.size < CACHED_ENTRIES ? this.cache : this.oversized).set(tree, listing);
    return listing;
  }

  write(children: Map<string, Node>): string {
    const pairs = [...children].sort(([a], [b]) => (a < b ? -1 : 1));
    const bytes = Buffer.from(JSON.stringify(pairs));
    const tree = hashOf(bytes);
    this.unsaved.set(tree, { listing: new Map(pairs), bytes });
    return tree;
  }

  async save(): Promise<void> {
    let batch: Buffer[] = [];
    let batchBytes = 0;
    for (const [tree, { listing, bytes }] of this.unsaved) {
      this.cache.set(tree, listing);
      batch.push(bytes);
      batchBytes += bytes.length;
      if (batchBytes < SAVE_BATCH_BYTES) continue;
      await putObjects(this.sql, batch);
      [batch, batchBytes] = [[], 0];
    }
    if (batch.length > 0) await putObjects(this.sql, batch);
    this.unsaved.clear();
  }

  /** The node at a path. Links are never followed. */
  async find(root: string, path: string): Promise<Node | undefined> {
    let node: Node | undefined = { kind: "directory", mode: DIRECTORY_MODE, tree: root };
    for (const name of segmentsOf(path)) node = (await this.read(treeOf(node))).get(name);
    return node;
  }

  /** What `access` can see of the difference between two trees at `directory`, parents first. Equal subtrees cost nothing. */
  async diff(from: string, to: string, access: Access, directory = "/", changes: Change[] = []): Promise<Change[]> {
    if (from === to) return changes;
    const [before, after] = [await this.read(from), await this.read(to)];
    for (const name of [...new Set([...before.keys(), ...after.keys()])].sort()) {
      const [was, is] = [before.get(name), after.get(name)];
      if (was === is) continue;
      const path = childPath(directory, name);
      const change = { path, before: entryOf(was), after: entryOf(is) };
      const seen = sameEntry(change.before, change.after) ? undefined : access.view(change);
      if (seen) changes.push(seen);
      if (treeOf(was) !== treeOf(is) && access.sees(path, "directory"))
        await this.diff(treeOf(was), treeOf(is), access, path, changes);
    }
    return changes;
  }
}
