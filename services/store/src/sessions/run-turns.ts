import type { Handlers, tenantOperations } from "@belay/protocol";
import type { Reading } from "../db/parts.ts";
import { SESSION_IS_BUSY } from "../records/session-records.ts";
import { lockTenant } from "../records/tenant-records.ts";

// A place in line needs no expiry: its session's job is done only after the agent has left the line.

export const runTurnHandlers: Handlers<Pick<typeof tenantOperations, "joinRuns" | "leaveRuns">, Reading> = {
  async joinRuns({ db }, { sessionId }) {
    const [tenant] = await db.rows<{ id: string; max_runs: number }>(
      `select t.id, max_runs from sessions s join workspaces w on w.id = s.workspace_id join tenants t on t.id = w.tenant_id
       where s.id = $1 and max_runs is not null`,
      [sessionId],
    );
    if (!tenant) return { ahead: 0 };
    return db.transaction(async (tx) => {
      lockTenant(tx, "runs", tenant.id);
      tx.send(
        "insert into run_turns (session_id, tenant_id) select id, $2 from sessions where id = $1 on conflict do nothing",
        [sessionId, tenant.id],
      );
      const [line] = await tx.rows<{ before: number }>(
        `select count(*) as before
         from run_turns mine join run_turns other using (tenant_id) join sessions s on s.id = other.session_id
         where mine.session_id = $1 and not mine.running and (other.running or other.seq < mine.seq) and ${SESSION_IS_BUSY}`,
        [sessionId],
      );
      const ahead = Math.max(0, (line?.before ?? 0) + 1 - tenant.max_runs);
      if (ahead === 0) tx.send("update run_turns set running = true where session_id = $1", [sessionId]);
      return { ahead };
    });
  },

  async leaveRuns({ db }, { sessionId }) {
    await db.rows("delete from run_turns where session_id = $1", [sessionId]);
    return {};
  },
};
