import { BelayError, type UnsentEvent } from "@belay/protocol";
import type { Transaction } from "./database.ts";

export const CROWDED =
  "the event stream is 80% full of unfinished jobs or of events that are not archived, so no new work is accepted; raise BELAY_STREAM_MB";

/** Events on their way to the log. They wait in a table until a relay publishes them. */
export class Outbox {
  /** While the stream is crowded, new work is refused. */
  crowded = false;
  relay: { nudge(): void; traceparent(): string | undefined } | undefined;

  /** The events are published if and only if `tx` commits. */
  announce(tx: Transaction, ...events: UnsentEvent[]): void {
    if (this.crowded && events.some(beginsWork)) throw new BelayError("overloaded", CROWDED);
    tx.send("insert into outbox (event, traceparent) select unnest($1::text[])::json, $2", [
      events.map((event) => JSON.stringify(event)),
      this.relay?.traceparent(),
    ]);
    tx.afterCommit(() => this.relay?.nudge());
  }
}

/** What a run or a command does once it has begun is not new work: it must be able to end. */
function beginsWork({ type, sessionId, runId }: UnsentEvent): boolean {
  if (type === "commit.created") return sessionId === null;
  if (type === "execution.requested") return runId === null;
  return type === "message.received" || type === "session.created" || type === "workspace.created";
}
