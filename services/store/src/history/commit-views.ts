import { hashOf } from "@belay/content";
import { Access, type ChangeCounts, type Commit, countChanges } from "@belay/protocol";
import { LRUCache } from "lru-cache";
import { treeOf } from "../content/tree-format.ts";
import { type TreeCache, Trees } from "../content/trees.ts";
import type { Reading } from "../db/parts.ts";
import { type CommitRow, findCommit } from "../records/commit-records.ts";
import { type Landing, reportOrThrow } from "../records/sync-report.ts";
import { type OpenWorkspace, openWorkspace, type WorkspaceRequest } from "../records/workspace-records.ts";

/** Counting what an actor sees of an import walks all of it, and every reader of the log or its events asks again. */
const countsByView = new LRUCache<string, ChangeCounts>({ max: 10_000 });

export interface Viewing extends Reading {
  treeCache: TreeCache;
}

/** One commit of a workspace, and what the caller may see of it. */
export interface Snapshot extends Pick<OpenWorkspace, "access"> {
  commit: CommitRow;
  trees: Trees;
}

export async function snapshot(parts: Viewing, request: WorkspaceRequest, at?: string): Promise<Snapshot> {
  const { db, treeCache } = parts;
  const { id, head, access } = await openWorkspace(db, request);
  return { access, commit: await findCommit(db, id, at ?? head), trees: new Trees(db, treeCache) };
}

/** The commit as `access` sees it, or nothing if it changed nothing visible at or below `path`. */
export async function viewIfVisible(view: Snapshot, path = "/"): Promise<Commit | undefined> {
  const { access, commit } = view;
  if (path !== "/") return (await touches(view, path)) ? viewCommit(view) : undefined;
  const shown = await viewCommit(view);
  const isEmpty = Object.values(shown.counts).every((count) => count === 0);
  return isEmpty && commit.parent !== null && !access.readsAllOf("/") ? undefined : shown;
}

/** The commit of a proposal that was to make one whatever it changed. Anything else is thrown as an error. */
export async function commitOrThrow(parts: Viewing, request: WorkspaceRequest, landing: Landing): Promise<Commit> {
  return viewCommit(await snapshot(parts, request, reportOrThrow(landing).commit ?? undefined));
}

async function viewCommit(view: Snapshot): Promise<Commit> {
  const { access, commit: row } = view;
  const trusted = access.readsAllOf("/") || access.covers(new Access(row.author_grants));
  return {
    id: row.id,
    parent: row.parent,
    author: row.author,
    time: row.created_at,
    actor: row.actor,
    sessionId: row.session_id,
    runId: row.run_id,
    command: trusted ? row.command : null,
    message: trusted ? row.message : null,
    counts: await visibleCounts(view),
  };
}

async function visibleCounts({ trees, access, commit }: Snapshot): Promise<ChangeCounts> {
  if (commit.parent !== null && access.readsAllOf("/")) return commit.counts;
  const key = hashOf(Buffer.from(JSON.stringify([commit.parent_tree, commit.tree, access.grants])));
  const counts = countsByView.get(key) ?? countChanges(await trees.diff(commit.parent_tree, commit.tree, access));
  countsByView.set(key, counts);
  return counts;
}

async function touches({ trees, access, commit }: Snapshot, path: string): Promise<boolean> {
  const [was, is] = [await trees.find(commit.parent_tree, path), await trees.find(commit.tree, path)];
  if (treeOf(was) !== treeOf(is) && access.readsAllOf(path) && access.sees(path, "file")) return true;
  return (await trees.diffAt(commit.parent_tree, commit.tree, access, path)).length > 0;
}
