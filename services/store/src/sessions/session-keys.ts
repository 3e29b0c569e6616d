import { BelayError, type NewSession, type Session } from "@belay/protocol";
import type { z } from "zod";
import type { Transaction } from "../db/database.ts";
import { lockSession, viewSession } from "../records/session-records.ts";
import { lockTeam } from "../records/workspace-records.ts";

type Opening = z.output<typeof NewSession> & { key?: string };

/**
 * The actor's session under `key`, made by `create` if there is none. One that exists takes the request's agent and
 * blocklist. Call `keeper.catchUp()` before the transaction, so that the session's status is current.
 */
export async function keyedSession(
  tx: Transaction,
  request: Opening,
  create: () => Promise<Session>,
): Promise<Session> {
  const { workspaceId, actor, key, draft, agentId = null, blockedTools } = request;
  if (!key) return create();
  await lockTeam(tx, workspaceId);
  const [kept] = await tx.rows<{ sessionId: string }>(
    `select session_id as "sessionId" from session_keys where workspace_id = $1 and actor = $2 and key = $3`,
    [workspaceId, actor, key],
  );
  if (!kept) {
    const session = await create();
    await tx.rows("insert into session_keys values ($1, $2, $3, $4)", [workspaceId, actor, key, session.id]);
    return session;
  }

  const session = viewSession(await lockSession(tx, kept));
  const which = `session ${session.id}, which has the key ${key},`;
  if (draft !== undefined && draft !== session.draft)
    throw new BelayError("conflict", `${which} is ${session.draft ? "" : "not "}a draft; use another key`);
  if (agentId === session.agentId && String(blockedTools.toSorted()) === String(session.blockedTools.toSorted()))
    return session;
  if (session.status !== "idle")
    throw new BelayError(
      "conflict",
      `${which} is ${session.status}; its agent and blocked tools change only when idle`,
    );
  await tx.rows("update sessions set agent_id = $2, blocked_tools = $3 where id = $1", [
    session.id,
    agentId,
    blockedTools,
  ]);
  return { ...session, agentId, blockedTools };
}
