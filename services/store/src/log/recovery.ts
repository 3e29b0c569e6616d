import { newEvent } from "@belay/protocol";
import type { StoreContext } from "../context.ts";
import type { Transaction } from "../db/database.ts";
import {
  EXECUTION_COLUMNS,
  EXECUTION_TABLES,
  type ExecutionRow,
  endExecution,
  executionOrigin,
} from "../records/execution-records.ts";
import { originOf, SELECT_SESSIONS, type SessionRow } from "../records/session-records.ts";
import { withdrawApproval } from "../sessions/approvals.ts";

export const SESSION_IS_BUSY = "(s.open_run_id is not null or s.last_message_id is distinct from s.read_message_id)";
const BUSY_SESSIONS = `${SELECT_SESSIONS} where ${SESSION_IS_BUSY} order by s.seq`;
const OPEN_EXECUTIONS = `select ${EXECUTION_COLUMNS} from ${EXECUTION_TABLES}
  where e.status in ('queued', 'awaiting_approval', 'running') order by e.seq`;
const RESTORED =
  "The installation was restored from a backup made before this command ended. It may have run; it was not run again.";

/** The jobs went with the stream, so each piece of unfinished work gets a new one. */
export async function resumeUnfinishedWork({ keeper }: StoreContext, tx: Transaction): Promise<void> {
  const executions = await tx.rows<ExecutionRow>(OPEN_EXECUTIONS);
  const sessions = await tx.rows<SessionRow>(BUSY_SESSIONS);
  for (const row of executions)
    keeper.announce(tx, newEvent(executionOrigin(row), "execution.resumed", { executionId: row.id }));
  for (const row of sessions) keeper.announce(tx, newEvent(originOf(row), "session.woken", {}));
}

/** What a backup caught unfinished may have been finished since, so none of it is taken up again. */
export async function stopUnfinishedWork(context: StoreContext, tx: Transaction): Promise<void> {
  for (const row of await tx.rows<SessionRow>(BUSY_SESSIONS))
    context.keeper.announce(tx, newEvent(originOf(row), "abort.requested", {}));
  for (const row of await tx.rows<ExecutionRow>(OPEN_EXECUTIONS)) {
    if (row.approval_id) await withdrawApproval(context, tx, row.approval_id);
    endExecution(context, tx, row, { status: "interrupted", notices: [RESTORED] });
  }
}
