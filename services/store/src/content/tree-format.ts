import { hashOf } from "@belay/content";
import type { Entry } from "@belay/protocol";

/** A directory with more entries than this is split, so that a change to one rewrites few others. */
export const LISTING_ENTRIES = 512;
export const SHARDS = 16;

export const EMPTY_TREE = hashOf(Buffer.from("[]"));
export const DIRECTORY_MODE = 0o755;

/** An entry as a tree stores it: a directory also names the tree of its children. */
export type Node = Exclude<Entry, { kind: "directory" }> | { kind: "directory"; mode: number; tree: string };

export interface Shard {
  tree: string;
  entries: number;
}

/**
 * A directory's children: listed in order of name, or split by the next digit of each name's hash. The same children
 * always give the same tree, whatever changes led to them.
 */
export type Tree = { listing: ReadonlyMap<string, Node>; shards?: undefined } | { shards: Shard[] };

export function encodeTree(tree: Tree): Buffer {
  return Buffer.from(JSON.stringify(tree.shards ? tree : [...tree.listing]));
}

export function decodeTree(bytes: Buffer): Tree {
  const stored = JSON.parse(bytes.toString()) as [string, Node][] | { shards: Shard[] };
  return Array.isArray(stored) ? { listing: new Map(stored) } : stored;
}

export function shardOf(name: string, depth: number): number {
  return Number.parseInt(hashOf(Buffer.from(name)).charAt(depth), SHARDS);
}

/** A tree's hash depends on the order of its nodes' keys. */
export function leafNode(entry: Exclude<Entry, { kind: "directory" }>): Node {
  if (entry.kind === "symlink") return { kind: "symlink", target: entry.target };
  return { kind: "file", mode: entry.mode, blob: entry.blob, size: entry.size };
}

export function entryOf(node: Node | undefined): Entry | null {
  return node?.kind === "directory" ? { kind: "directory", mode: node.mode } : (node ?? null);
}

export function treeOf(node: Node | undefined): string {
  return node?.kind === "directory" ? node.tree : EMPTY_TREE;
}
