import { type Change, childPath, type Entry, sameEntry } from "@belay/protocol";
import { DIRECTORY_MODE, EMPTY_TREE, entryOf, type Node, type Trees, treeOf } from "./trees.ts";

export interface Merged {
  tree: string;
  /** The paths that are no longer as their change found them. If there are any, `tree` is not to be used. */
  conflicts: string[];
}

/** The changes at one path and below it. */
interface Branch {
  change?: Change;
  children: Map<string, Branch>;
}

/** Applies changes to a tree that may have moved since they were made. It reads and writes only along their paths. */
export async function merge(trees: Trees, root: string, changes: Change[]): Promise<Merged> {
  const conflicts: string[] = [];

  async function mergeTree(tree: string, directory: string, branches: Branch["children"]): Promise<string> {
    if (branches.size === 0) return tree;
    const children = new Map(await trees.read(tree));
    for (const [name, branch] of branches) {
      const node = await mergeNode(children.get(name), childPath(directory, name), branch);
      if (node) children.set(name, node);
      else children.delete(name);
    }
    return trees.write(children);
  }

  async function mergeNode(
    node: Node | undefined,
    path: string,
    { change, children }: Branch,
  ): Promise<Node | undefined> {
    const current = entryOf(node);
    const wanted = change ? resolve(current, change) : current;
    if (wanted === "conflict") {
      conflicts.push(path);
      return node;
    }
    const tree = await mergeTree(treeOf(node), path, children);
    if (wanted?.kind === "directory") return { kind: "directory", mode: wanted.mode, tree };
    if (tree === EMPTY_TREE) return wanted ? canonical(wanted) : undefined;
    // Children remain: they are hidden from the author, or someone else has just added them, or removed their directory.
    if (wanted) conflicts.push(path);
    return { kind: "directory", mode: current?.kind === "directory" ? current.mode : DIRECTORY_MODE, tree };
  }

  return { tree: await mergeTree(root, "/", branchesOf(changes)), conflicts };
}

function resolve(current: Entry | null, { before, after }: Change): Entry | null | "conflict" {
  if (sameEntry(current, before) || sameEntry(current, after)) return after;
  const bothMadeDirectories = before === null && current?.kind === "directory" && after?.kind === "directory";
  return bothMadeDirectories ? current : "conflict";
}

/** A tree's hash depends on the order of its keys. */
function canonical(entry: Exclude<Entry, { kind: "directory" }>): Node {
  if (entry.kind === "symlink") return { kind: "symlink", target: entry.target };
  return { kind: "file", mode: entry.mode, blob: entry.blob, size: entry.size };
}

function branchesOf(changes: Change[]): Branch["children"] {
  const root: Branch = { children: new Map() };
  for (const change of changes) {
    let branch = root;
    for (const name of change.path.slice(1).split("/")) {
      const child = branch.children.get(name) ?? { children: new Map() };
      branch.children.set(name, child);
      branch = child;
    }
    branch.change = change;
  }
  return root.children;
}
