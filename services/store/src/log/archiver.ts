import type { EventStream } from "@belay/bus";
import { channelOf, type EventEnvelope } from "@belay/protocol";
import type { Database, Transaction } from "../database.ts";
import { project } from "./projections.ts";

const BATCH_EVENTS = 1000;

/** Copies the stream into the archive, up to at least `target`. Replicas may race: each batch is taken by one. */
export async function archiveNewEvents(db: Database, stream: EventStream, target: number): Promise<void> {
  for (;;) {
    const [{ archived } = { archived: 0 }] = await db.rows<{ archived: number }>("select archived from log_state");
    if (archived >= target) return;
    const page = await stream.read({}, archived, BATCH_EVENTS);
    const reached = page.exhausted ? Math.max(page.reached, target) : page.reached;
    await db.transaction(async (tx) => {
      const won = await tx.rows("update log_state set archived = $2 where archived = $1 returning 1", [
        archived,
        reached,
      ]);
      if (won.length > 0) await project(tx, await insert(tx, page.events));
    });
  }
}

/** Returns the events that were new. Deltas, repeats and the events of what has been erased are left out. */
async function insert(tx: Transaction, batch: EventEnvelope[]): Promise<EventEnvelope[]> {
  const events = batch.filter((event) => channelOf(event.type) !== "delta");
  const column = <T>(pick: (event: EventEnvelope) => T): T[] => events.map(pick);
  const inserted = await tx.rows<{ cursor: number }>(
    `insert into archive (cursor, id, workspace_id, session_id, channel, event)
     select cursor, id, workspace_id, session_id, channel, event::json
     from unnest($1::bigint[], $2::text[], $3::text[], $4::text[], $5::text[], $6::text[], $7::text[])
       as batch (cursor, id, workspace_id, session_id, channel, event, type)
     where type = 'workspace.deleted' or exists (select from workspaces where id = batch.workspace_id)
     on conflict do nothing returning cursor`,
    [
      column((event) => event.cursor),
      column((event) => event.id),
      column((event) => event.workspaceId),
      column((event) => event.sessionId),
      column((event) => channelOf(event.type)),
      column((event) => JSON.stringify(event)),
      column((event) => event.type),
    ],
  );
  const fresh = new Set(inserted.map((row) => row.cursor));
  return events.filter((event) => fresh.has(event.cursor));
}
