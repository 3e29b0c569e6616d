import { setImmediate as yieldToOthers } from "node:timers/promises";
import { hashOf } from "@belay/content";
import { type Access, type Change, childPath, sameEntry, segmentsOf } from "@belay/protocol";
import { LRUCache } from "lru-cache";
import type { Sql } from "../db/database.ts";
import { getObjects } from "./objects.ts";
import {
  DIRECTORY_MODE,
  decodeTree,
  EMPTY_TREE,
  encodeTree,
  entryOf,
  LISTING_ENTRIES,
  type Node,
  SHARDS,
  type Shard,
  shardOf,
  type Tree,
  treeOf,
} from "./tree-format.ts";

const CACHED_ENTRIES = 200_000;
const FETCH_BATCH_TREES = 128;
/** A long walk over cached trees lets the process serve others this often. */
const READS_BETWEEN_PAUSES = 5000;
const NOTHING: Tree = { listing: new Map() };

export type TreeCache = LRUCache<string, Tree>;

export function newTreeCache(): TreeCache {
  return new LRUCache({
    maxSize: CACHED_ENTRIES,
    sizeCalculation: (tree) => (tree.shards ? SHARDS : tree.listing.size + 1),
  });
}

type Edits = [name: string, node: Node | undefined][];

interface Difference {
  name: string;
  was: Node | undefined;
  is: Node | undefined;
}

/** Reads and writes Merkle trees for one operation. New trees are held back until they are taken to be stored. */
export class Trees {
  private readonly unsaved = new Map<string, { tree: Tree; bytes: Buffer }>();
  private reads = 0;

  constructor(
    private readonly sql: Sql,
    private readonly cache: TreeCache,
  ) {}

  async child(hash: string, name: string, depth = 0): Promise<Node | undefined> {
    const tree = await this.read(hash);
    if (!tree.shards) return tree.listing.get(name);
    return this.child(tree.shards[shardOf(name, depth)]?.tree ?? EMPTY_TREE, name, depth + 1);
  }

  /** The node at a path. Links are never followed. */
  async find(root: string, path: string): Promise<Node | undefined> {
    let node: Node | undefined = { kind: "directory", mode: DIRECTORY_MODE, tree: root };
    for (const name of segmentsOf(path)) node = await this.child(treeOf(node), name);
    return node;
  }

  /** A directory's children, in order of name. */
  async list(hash: string): Promise<ReadonlyMap<string, Node>> {
    const tree = await this.read(hash);
    if (!tree.shards) return tree.listing;
    await this.prefetch(tree.shards.map((shard) => shard.tree));
    const parts: Edits[] = [];
    for (const shard of tree.shards) parts.push([...(await this.list(shard.tree))]);
    return listingOf(parts.flat());
  }

  /** The tree that results from setting some children, and removing those given without a node. */
  async update(hash: string, edits: Edits, depth = 0): Promise<Shard> {
    const tree = await this.read(hash);
    if (!tree.shards) {
      const listing = listingOf([...new Map([...tree.listing, ...edits])]);
      if (listing.size <= LISTING_ENTRIES) return this.write({ listing }, listing.size);
      const none = Array.from({ length: SHARDS }, () => ({ tree: EMPTY_TREE, entries: 0 }));
      return this.updateShards(none, [...listing], depth);
    }
    return this.updateShards(tree.shards, edits, depth);
  }

  /** What `access` can see of the difference between two trees at `directory`, parents first. Equal subtrees cost nothing. */
  async diff(from: string, to: string, access: Access, directory = "/", changes: Change[] = []): Promise<Change[]> {
    const differences = (await this.differences(from, to)).sort((a, b) => (a.name < b.name ? -1 : 1));
    for (let start = 0; start < differences.length; start += FETCH_BATCH_TREES) {
      const batch = differences.slice(start, start + FETCH_BATCH_TREES);
      await this.prefetch(batch.flatMap(({ was, is }) => [treeOf(was), treeOf(is)]));
      for (const { name, was, is } of batch) await this.diffNodes(was, is, access, childPath(directory, name), changes);
    }
    return changes;
  }

  /** As `diff`, for one path and all below it. */
  async diffAt(from: string, to: string, access: Access, path = "/"): Promise<Change[]> {
    return this.diffNodes(await this.find(from, path), await this.find(to, path), access, path, []);
  }

  /** Fetches, many to a query, the trees that are about to be read. */
  async prefetch(hashes: string[]): Promise<void> {
    const missing = [...new Set(hashes)].filter((hash) => !this.known(hash));
    for (let start = 0; start < missing.length; start += FETCH_BATCH_TREES)
      await this.fetch(missing.slice(start, start + FETCH_BATCH_TREES));
  }

  /** The new trees, for the caller to store along with the commit that refers to them. */
  takeUnsaved(): Buffer[] {
    const taken = [...this.unsaved];
    this.unsaved.clear();
    for (const [hash, { tree }] of taken) this.cache.set(hash, tree);
    return taken.map(([, { bytes }]) => bytes);
  }

  private async diffNodes(
    was: Node | undefined,
    is: Node | undefined,
    access: Access,
    path: string,
    changes: Change[],
  ): Promise<Change[]> {
    const change = { path, before: entryOf(was), after: entryOf(is) };
    const seen = sameEntry(change.before, change.after) ? undefined : access.view(change);
    if (seen) changes.push(seen);
    if (treeOf(was) === treeOf(is) || !access.sees(path, "directory")) return changes;
    return this.diff(treeOf(was), treeOf(is), access, path, changes);
  }

  private async differences(from: string, to: string): Promise<Difference[]> {
    if (from === to) return [];
    const [{ shards: before }, { shards: after }] = [await this.read(from), await this.read(to)];
    if (before && after) {
      const parts: Difference[][] = [];
      for (const [index, { tree }] of before.entries())
        parts.push(await this.differences(tree, after[index]?.tree ?? EMPTY_TREE));
      return parts.flat();
    }
    const [old, now] = [await this.list(from), await this.list(to)];
    return [...new Set([...old.keys(), ...now.keys()])]
      .map((name) => ({ name, was: old.get(name), is: now.get(name) }))
      .filter(({ was, is }) => treeOf(was) !== treeOf(is) || !sameEntry(entryOf(was), entryOf(is)));
  }

  private async updateShards(before: Shard[], edits: Edits, depth: number): Promise<Shard> {
    const groups = before.map((): Edits => []);
    for (const edit of edits) groups[shardOf(edit[0], depth)]?.push(edit);
    const shards: Shard[] = [];
    for (const [index, shard] of before.entries()) {
      const group = groups[index];
      shards.push(group?.length ? await this.update(shard.tree, group, depth + 1) : shard);
    }
    const entries = shards.reduce((sum, shard) => sum + shard.entries, 0);
    const split = this.write({ shards }, entries);
    return entries > LISTING_ENTRIES ? split : this.write({ listing: await this.list(split.tree) }, entries);
  }

  private write(tree: Tree, entries: number): Shard {
    const bytes = encodeTree(tree);
    const hash = hashOf(bytes);
    if (hash !== EMPTY_TREE) this.unsaved.set(hash, { tree, bytes });
    return { tree: hash, entries };
  }

  private async read(hash: string): Promise<Tree> {
    if (++this.reads % READS_BETWEEN_PAUSES === 0) await yieldToOthers();
    return this.known(hash) ?? ((await this.fetch([hash]))[0] as Tree);
  }

  private known(hash: string): Tree | undefined {
    return hash === EMPTY_TREE ? NOTHING : (this.unsaved.get(hash)?.tree ?? this.cache.get(hash));
  }

  private async fetch(hashes: string[]): Promise<Tree[]> {
    const trees = (await getObjects(this.sql, hashes)).map(decodeTree);
    for (const [index, hash] of hashes.entries()) this.cache.set(hash, trees[index]);
    return trees;
  }
}

function listingOf(pairs: Edits): Map<string, Node> {
  const present = pairs.filter((pair): pair is [string, Node] => pair[1] !== undefined);
  return new Map(present.sort(([a], [b]) => (a < b ? -1 : 1)));
}
