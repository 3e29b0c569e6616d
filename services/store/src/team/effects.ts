import { DEFAULT_AGENT_CONFIG, type Effect, noGrant, type Origin, type Teammate } from "@belay/protocol";
import type { Sql, Transaction } from "../db/database.ts";
import type { Reading } from "../db/parts.ts";
import { findWorkspace, lockTeam, type WorkspaceRequest } from "../records/workspace-records.ts";

/** A change under way. It holds the workspace's team lock, so what it reads stays true until it commits. */
export interface TeamChange {
  tx: Transaction;
  by: Teammate;
  /** Names no session, so that the event outlives the one that caused it. */
  origin: Origin;
}

/** A workspace's team is the admin and every actor who can read some of it. */
export async function joinTeam(sql: Sql, request: WorkspaceRequest): Promise<Origin> {
  const { grants, origin } = await findWorkspace(sql, request);
  if (request.actor && grants.every(({ mode }) => mode === "none")) throw noGrant(request.actor, request.workspaceId);
  return origin;
}

export async function beginChange(tx: Transaction, request: Omit<Effect, "effectId">): Promise<TeamChange> {
  const { workspaceId, actor = null, sessionId = null } = request;
  await lockTeam(tx, workspaceId);
  const origin = await joinTeam(tx, request);
  if (!sessionId) return { tx, origin, by: { actor, sessionId, agentName: null } };
  const [agent] = await tx.rows<{ config: { name: string } }>(
    "select config from sessions s join agents a on a.id = s.agent_id where s.id = $1",
    [sessionId],
  );
  return { tx, origin, by: { actor, sessionId, agentName: (agent?.config ?? DEFAULT_AGENT_CONFIG).name } };
}

/** Does `work` unless this effect has been had. Either way, resolves to the id that `work` gave: that of its subject. */
export function once({ db }: Reading, request: Effect, work: (change: TeamChange) => Promise<string>): Promise<string> {
  const { effectId, workspaceId } = request;
  return db.transaction(async (tx) => {
    const change = await beginChange(tx, request);
    const [earlier] = await tx.rows<{ subject: string }>("select subject from effects where id = $1", [effectId]);
    if (earlier) return earlier.subject;
    const subject = await work(change);
    await tx.rows("insert into effects values ($1, $2, $3)", [effectId, workspaceId, subject]);
    return subject;
  });
}
