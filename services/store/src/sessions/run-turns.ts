import { type Handlers, newEvent, type tenantOperations } from "@belay/protocol";
import type { Transaction } from "../db/database.ts";
import type { Writing } from "../db/parts.ts";
import { findSession, originOf, SESSION_IS_BUSY } from "../records/session-records.ts";
import { lockTenant } from "../records/tenant-records.ts";

// A session in line holds no job: it is woken when its turn comes. A turn needs no expiry, because the job that brought the
// agent to it is done only after the agent has left the line.

/** Gives the tenant's free turns to those first in line, and wakes all of them but `asking`. */
async function callNext({ outbox }: Writing, tx: Transaction, tenantId: string, asking?: string): Promise<void> {
  lockTenant(tx, "runs", tenantId);
  const called = await tx.rows<{ sessionId: string }>(
    `update run_turns set running = true where not running and session_id in (
       select session_id from run_turns r join sessions s on s.id = session_id where tenant_id = $1 and ${SESSION_IS_BUSY}
       order by running desc, r.seq limit (select max_runs from tenants where id = $1))
     returning session_id as "sessionId"`,
    [tenantId],
  );
  for (const session of called)
    if (session.sessionId !== asking)
      outbox.announce(tx, newEvent(originOf(await findSession(tx, session)), "session.woken", {}));
}

/** Finds the turns that came free with no one leaving: by a higher limit, or by an erasure. */
export async function callWaitingRuns(parts: Writing): Promise<void> {
  const tenants = await parts.db.rows<{ id: string }>(
    "select distinct tenant_id as id from run_turns where not running",
  );
  for (const { id } of tenants) await parts.db.transaction((tx) => callNext(parts, tx, id));
}

export const runTurnHandlers: Handlers<Pick<typeof tenantOperations, "joinRuns" | "leaveRuns">, Writing> = {
  async joinRuns(parts, { sessionId }) {
    const [tenant] = await parts.db.rows<{ id: string }>(
      `select t.id from sessions s join workspaces w on w.id = s.workspace_id join tenants t on t.id = w.tenant_id
       where s.id = $1 and max_runs is not null`,
      [sessionId],
    );
    if (!tenant) return { waiting: false };
    return parts.db.transaction(async (tx) => {
      lockTenant(tx, "runs", tenant.id);
      tx.send(
        "insert into run_turns (session_id, tenant_id) select id, $2 from sessions where id = $1 on conflict do nothing",
        [sessionId, tenant.id],
      );
      await callNext(parts, tx, tenant.id, sessionId);
      const line = await tx.rows("select from run_turns where session_id = $1 and not running", [sessionId]);
      return { waiting: line.length > 0 };
    });
  },

  leaveRuns: (parts, { sessionId }) =>
    parts.db.transaction(async (tx) => {
      const text = "delete from run_turns where session_id = $1 returning tenant_id as id";
      for (const tenant of await tx.rows<{ id: string }>(text, [sessionId])) await callNext(parts, tx, tenant.id);
      return {};
    }),
};
