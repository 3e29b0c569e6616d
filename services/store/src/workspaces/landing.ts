import {
  BelayError,
  type Change,
  countChanges,
  type Line,
  newEvent,
  newId,
  type Reason,
  type SyncReport,
} from "@belay/protocol";
import type { StoreContext } from "../context.ts";
import type { Transaction } from "../database.ts";
import { type CommitRow, type Credit, findCommit, insertCommit } from "./commit-records.ts";
import { checkGrants, checkLimits } from "./guards.ts";
import { merge } from "./merge.ts";
import { type Landing, syncReport } from "./sync-report.ts";
import { Trees } from "./trees.ts";
import { findWorkspace, lockWorkspace, type OpenWorkspace } from "./workspace-records.ts";

/** Changes on their way into a workspace. Every write takes this road: commands, uploads, imports, restores, merges. */
export interface Proposal extends Credit {
  workspaceId: string;
  changes: Change[];
  /** A draft is that of `sessionId`. */
  line: Line;
  /** If given, changes that conflict are kept as a commit on top of this one. */
  base?: string;
}

/** The reasons to reject a proposal. It may be slow, so it runs before the transaction. */
export async function guard({ db }: StoreContext, proposal: Proposal): Promise<Reason[]> {
  const { access, settings } = await findWorkspace(db, proposal);
  return [
    ...checkGrants(access, proposal.changes, proposal.line),
    ...checkLimits(settings.guards ?? {}, proposal.changes),
  ];
}

/** Commits a proposal whole or not at all. The caller holds the workspace's lock, and passes what `guard` found. */
export async function land(
  context: StoreContext,
  tx: Transaction,
  proposal: Proposal,
  objections: Reason[],
): Promise<Landing> {
  const { workspaceId, changes, line, base } = proposal;
  const workspace = await findWorkspace(tx, proposal);
  const head = await findCommit(tx, workspaceId, await headOf(tx, workspace, proposal));
  const unmoved = { commit: null, head: head.id, changes };

  // The grants may have changed while the guard ran.
  const reasons = objections.length > 0 ? objections : checkGrants(workspace.access, changes, line);
  if (reasons.length > 0) return { ...unmoved, status: "rejected", reasons };

  const trees = new Trees(tx, context.treeCache);
  const record = async (parent: CommitRow, tree: string, onto: CommitRow["line"]): Promise<string> => {
    await trees.save();
    const counts = countChanges(await trees.diff(parent.tree, tree, workspace.access));
    const id = newId("c");
    await insertCommit(tx, {
      ...proposal,
      id,
      line: onto,
      parent: parent.id,
      tree,
      counts,
      authorAccess: workspace.access,
    });
    const origin = { ...workspace.origin, sessionId: proposal.sessionId, runId: proposal.runId };
    const data = { commit: id, parent: parent.id, author: proposal.author, counts, line: onto };
    await context.keeper.announce(tx, newEvent(origin, "commit.created", data));
    return id;
  };

  const { tree, conflicts } = await merge(trees, head.tree, changes);
  if (conflicts.length > 0) {
    const parent = base ? await findCommit(tx, workspaceId, base) : undefined;
    const kept = parent ? await record(parent, (await merge(trees, parent.tree, changes)).tree, "conflict") : null;
    const message = `it is no longer as this change found it; the head is ${head.id}${kept ? `, and the change is kept as ${kept}` : ""}`;
    return {
      ...unmoved,
      status: "conflict",
      commit: kept,
      reasons: conflicts.map((path) => ({ path, code: "conflict", message })),
    };
  }
  if (tree === head.tree) return { ...unmoved, status: "clean", changes: [], reasons: [] };

  const commit = await record(head, tree, line);
  if (line === "head") await tx.rows("update workspaces set head = $2 where id = $1", [workspaceId, commit]);
  else await tx.rows("update sessions set draft_head = $2 where id = $1", [proposal.sessionId, commit]);
  return { status: "committed", commit, head: commit, changes, reasons: [] };
}

export async function guardAndLand(context: StoreContext, proposal: Proposal, faults: Reason[] = []): Promise<Landing> {
  const objections = faults.length > 0 ? faults : await guard(context, proposal);
  return context.db.transaction(async (tx) => {
    await lockWorkspace(tx, proposal.workspaceId);
    return land(context, tx, proposal, objections);
  });
}

/** For callers to whom anything short of success is an error. The whole report travels in its details. */
export function reportOrThrow(landing: Landing): SyncReport {
  const sync = syncReport(landing);
  const [first] = landing.reasons;
  if (!first) return sync;
  const code = first.code === "forbidden" || first.code === "conflict" ? first.code : "rejected";
  const named = sync.reasons.slice(0, 10).map(({ path, message }) => (path ? `${path}: ${message}` : message));
  const more = landing.reasons.length > named.length ? `; and ${landing.reasons.length - named.length} more` : "";
  throw new BelayError(code, `nothing was changed: ${named.join("; ")}${more}`, { reasons: sync.reasons });
}

async function headOf(tx: Transaction, workspace: OpenWorkspace, { line, sessionId }: Proposal): Promise<string> {
  if (line === "head") return workspace.head;
  const [session] = await tx.rows<{ draft_head: string | null }>("select draft_head from sessions where id = $1", [
    sessionId,
  ]);
  if (!session?.draft_head) throw new BelayError("not_found", `there is no draft session ${sessionId}`);
  return session.draft_head;
}
