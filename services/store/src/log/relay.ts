import type { EventStream } from "@belay/bus";
import type { UnsentEvent } from "@belay/protocol";
import type { Database } from "../database.ts";
import { keepEventData } from "./archive.ts";

const BATCH_EVENTS = 200;

/** Publishes the outbox in order, one replica at a time. A batch that fails is published again from its start. */
export async function relayOutbox(db: Database, stream: EventStream): Promise<void> {
  for (let published = BATCH_EVENTS; published === BATCH_EVENTS; ) {
    published = await db.transaction(async (tx) => {
      // Losing this transaction only repeats events, so it need not wait for the disk.
      await tx.rows(
        `select pg_advisory_xact_lock(hashtext('belay.relay')),
                set_config('synchronous_commit', 'off', true),
                set_config('idle_in_transaction_session_timeout', '6s', true)`,
      );
      const batch = await tx.rows<{ event: UnsentEvent }>(
        `with taken as (delete from outbox where seq in (select seq from outbox order by seq limit $1) returning *)
         select event from taken order by seq`,
        [BATCH_EVENTS],
      );
      // Large data goes in outside the transaction, because readers fetch it the moment the event is published.
      for (const { event } of batch)
        await stream.append(event, () => keepEventData(db, { ...event, eventId: event.id }), { msgID: event.id });
      return batch.length;
    });
  }
}
