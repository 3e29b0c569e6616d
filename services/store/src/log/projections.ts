import { type EventEnvelope, Id } from "@belay/protocol";
import type { Transaction } from "../database.ts";

/** Updates the tables that follow the log. Each event passes here exactly once, in the transaction that archives it. */
export async function project(tx: Transaction, events: EventEnvelope[]): Promise<void> {
  for (const { type, sessionId, runId, data } of events) {
    if (type === "run.started" || type === "run.finished")
      await tx.rows("update sessions set open_run_id = $2 where id = $1", [
        sessionId,
        type === "run.started" ? runId : null,
      ]);
    if (type === "inbox.read" && Id.safeParse(data.lastMessageId).success)
      await tx.rows("update sessions set read_message_id = $2 where id = $1", [sessionId, data.lastMessageId]);
  }
}
