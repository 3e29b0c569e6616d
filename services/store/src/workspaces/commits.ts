import {
  Access,
  BelayError,
  type Commit,
  childPath,
  type commitOperations,
  countChanges,
  type FileDiff,
  type Handlers,
  isWithin,
  type TreeEntry,
} from "@belay/protocol";
import type { StoreContext } from "../context.ts";
import { slicePage, toPage } from "../database.ts";
import { type CommitRow, findCommit, SELECT_COMMITS } from "./commit-records.ts";
import { changesFor, storeTexts } from "./edits.ts";
import { fileDiff } from "./file-diffs.ts";
import { guardAndLand, reportOrThrow } from "./landing.ts";
import { objectSource } from "./objects.ts";
import { EMPTY_TREE, entryOf, type Node, Trees } from "./trees.ts";
import { type OpenWorkspace, openWorkspace, type WorkspaceRequest } from "./workspace-records.ts";

/** Edits say what a path is to become, so after a race they are simply applied to the new head. */
const EDIT_ATTEMPTS = 20;
const SCAN_BATCH_COMMITS = 200;

interface Snapshot extends Pick<OpenWorkspace, "access"> {
  commit: CommitRow;
  trees: Trees;
}

async function snapshot({ db, treeCache }: StoreContext, request: WorkspaceRequest, at?: string): Promise<Snapshot> {
  const { id, head, access } = await openWorkspace(db, request);
  return { access, commit: await findCommit(db, id, at ?? head), trees: new Trees(db, treeCache) };
}

async function visibleNode({ trees, commit, access }: Snapshot, path: string): Promise<Node> {
  const node = await trees.find(commit.tree, path);
  if (!node || !access.sees(path, node.kind)) throw new BelayError("not_found", `there is no ${path}`);
  return node;
}

/** The commit as `access` sees it, or nothing if it changed nothing visible at or below `path`. */
async function viewCommit(trees: Trees, access: Access, row: CommitRow, path = "/"): Promise<Commit | undefined> {
  const stored = path === "/" && row.parent !== null && access.readsAllOf("/");
  const changes = stored ? [] : await trees.diff(row.parent_tree, row.tree, access);
  const shown =
    stored || (path === "/" && row.parent === null) || changes.some((change) => isWithin(change.path, path));
  if (!shown) return undefined;
  const trusted = access.covers(new Access(row.author_grants));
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
    counts: stored ? row.counts : countChanges(changes),
  };
}

function treeEntry(directory: string, name: string, node: Node): TreeEntry {
  const place = { name, path: childPath(directory, name), kind: node.kind };
  if (node.kind === "symlink") return { ...place, target: node.target };
  return { ...place, mode: node.mode, size: node.kind === "file" ? node.size : undefined };
}

export const commitHandlers: Handlers<typeof commitOperations, StoreContext> = {
  async commit(context, { edits, ...credit }) {
    const request = {
      ...credit,
      actor: credit.actor ?? (credit.author.by.kind === "actor" ? credit.author.by.id : undefined),
    };
    const stored = await storeTexts(context.db, edits);
    for (let attempt = 1; ; attempt++) {
      const { trees, commit, access } = await snapshot(context, request);
      const changes = await changesFor(trees, commit.tree, access, stored);
      const landing = await guardAndLand(context, { ...request, changes, line: "head" });
      const raced = landing.status === "conflict" && landing.head !== commit.id;
      if (!raced || attempt === EDIT_ATTEMPTS) return reportOrThrow(landing);
    }
  },

  async getCommit(context, request) {
    const { trees, access, commit } = await snapshot(context, request, request.commit);
    const view = await viewCommit(trees, access, commit);
    if (!view) throw new BelayError("not_found", `workspace ${request.workspaceId} has no commit ${request.commit}`);
    return view;
  },

  async listCommits(context, request) {
    const { trees, access } = await snapshot(context, request);
    const found: { seq: number; commit: Commit }[] = [];
    for (let before: number | undefined = Number(request.after ?? Number.MAX_SAFE_INTEGER); before; ) {
      const rows: CommitRow[] = await context.db.rows(
        `${SELECT_COMMITS} where workspace_id = $1 and line = 'head' and seq < $2 order by seq desc limit $3`,
        [request.workspaceId, before, SCAN_BATCH_COMMITS],
      );
      for (const row of rows) {
        const commit = found.length > request.limit ? undefined : await viewCommit(trees, access, row, request.path);
        if (commit) found.push({ seq: row.seq, commit });
      }
      before = found.length > request.limit ? undefined : rows[SCAN_BATCH_COMMITS - 1]?.seq;
    }
    return toPage(found, request, ({ commit }) => commit);
  },

  async getEntry(context, request) {
    const node = await visibleNode(await snapshot(context, request, request.at), request.path);
    return entryOf(node) ?? node;
  },

  async listTree(context, request) {
    const view = await snapshot(context, request, request.at);
    const node = await visibleNode(view, request.path);
    if (node.kind !== "directory")
      throw new BelayError("invalid_request", `${request.path} is a ${node.kind}, not a directory`);
    const entries = [...(await view.trees.read(node.tree))].map(([name, child]) =>
      treeEntry(request.path, name, child),
    );
    return slicePage(
      entries.filter(({ path, kind }) => view.access.sees(path, kind)),
      request,
    );
  },

  async listChanges(context, request) {
    const { trees, access, commit } = await snapshot(context, request, request.to);
    const from = request.from ? (await findCommit(context.db, request.workspaceId, request.from)).tree : EMPTY_TREE;
    return { to: commit.id, changes: await trees.diff(from, commit.tree, access) };
  },

  async diff(context, request) {
    const { trees, access, commit } = await snapshot(context, request, request.to);
    const from = request.from
      ? (await findCommit(context.db, request.workspaceId, request.from)).tree
      : commit.parent_tree;
    const changes = await trees.diff(from, commit.tree, access);
    const page = slicePage(changes, request);
    const data: FileDiff[] = [];
    for (const change of page.data) data.push(await fileDiff(objectSource(context.db), change));
    return { from: request.from ?? commit.parent, to: commit.id, counts: countChanges(changes), data, next: page.next };
  },
};
