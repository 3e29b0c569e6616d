import { type Change, type ChangeCounts, childPath, type Entry, kindOfChange, sameEntry } from "@belay/protocol";
import type { Pace } from "@belay/threads";
import { DIRECTORY_MODE, EMPTY_TREE, entryOf, leafNode, type Node, treeOf } from "./tree-format.ts";
import type { Trees } from "./trees.ts";

export interface Merged {
  tree: string;
  /** How `tree` differs from the one it was merged into. */
  counts: ChangeCounts;
  /** The paths that are no longer as their change found them. In `tree`, these and all below them are untouched. */
  conflicts: string[];
}

/** The changes at one path and below it. */
interface Branch {
  change?: Change;
  children?: Map<string, Branch>;
}

/** Applies changes to a tree that may have moved since they were made. It reads and writes only along their paths. */
export async function merge(trees: Trees, root: string, changes: Change[]): Promise<Merged> {
  const conflicts: string[] = [];
  const counts: ChangeCounts = { added: 0, modified: 0, deleted: 0 };

  async function mergeTree(tree: string, directory: string, branches: Branch["children"]): Promise<string> {
    if (!branches) return tree;
    const edits: [string, Node | undefined][] = [];
    for (const [name, branch] of branches) {
      const path = childPath(directory, name);
      const node = await trees.child(tree, name);
      const merged = await mergeNode(node, path, branch);
      const change = { path, before: entryOf(node), after: entryOf(merged) };
      if (!sameEntry(change.before, change.after)) counts[kindOfChange(change)]++;
      edits.push([name, merged]);
    }
    return (await trees.update(tree, edits)).tree;
  }

  async function mergeNode(node: Node | undefined, path: string, branch: Branch): Promise<Node | undefined> {
    const current = entryOf(node);
    const wanted = branch.change ? resolve(current, branch.change) : current;
    if (wanted !== "conflict") {
      const tree = await mergeTree(treeOf(node), path, branch.children);
      if (wanted?.kind === "directory") return { kind: "directory", mode: wanted.mode, tree };
      if (tree === EMPTY_TREE) return wanted ? leafNode(wanted) : undefined;
      // Children remain: they are hidden from the author, or someone else has just added them, or removed their directory.
      const mode = current?.kind === "directory" ? current.mode : DIRECTORY_MODE;
      if (!wanted) return { kind: "directory", mode, tree };
    }
    conflicts.push(path);
    if (wanted === "conflict" && branch.change?.after?.kind === "directory") {
      // Only to name the conflicts below as well, so that settling them takes one round and not one for each level.
      const before = { ...counts };
      await mergeTree(treeOf(node), path, branch.children);
      Object.assign(counts, before);
    }
    return node;
  }

  return { tree: await mergeTree(root, "/", await branchesOf(changes, trees.pace)), counts, conflicts };
}

function resolve(current: Entry | null, { before, after }: Change): Entry | null | "conflict" {
  if (sameEntry(current, before) || sameEntry(current, after)) return after;
  const bothMadeDirectories = before === null && current?.kind === "directory" && after?.kind === "directory";
  return bothMadeDirectories ? current : "conflict";
}

async function branchesOf(changes: Change[], pace: Pace): Promise<Branch["children"]> {
  const root: Branch = {};
  for (const change of changes) {
    if (pace.due) await pace.rest();
    let branch = root;
    for (const name of change.path.slice(1).split("/")) {
      branch.children ??= new Map();
      const child = branch.children.get(name) ?? {};
      branch.children.set(name, child);
      branch = child;
    }
    branch.change = change;
  }
  return root.children;
}
