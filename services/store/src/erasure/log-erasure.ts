import type { EventStream } from "@belay/bus";
import { type Channel, channelOf, type EventEnvelope } from "@belay/protocol";
import type { Transaction } from "../db/database.ts";

/** A session's events on the `workspace` channel, such as its commits, are the workspace's, and outlast it. */
const SESSION_CHANNELS: Channel[] = ["inbox", "run", "request", "exec", "delta"];

/**
 * Runs in the transaction that archives `events`. The announcement of an erasure takes every earlier event of its subject
 * out of the stream and the archive, and an event that arrives after it is taken out as it passes. The archiver goes
 * through the log once and in order, so nothing can be put back.
 */
export async function eraseFromLog(tx: Transaction, stream: EventStream, events: EventEnvelope[]): Promise<void> {
  const ids = new Set(events.flatMap(({ workspaceId, sessionId }) => [workspaceId, sessionId ?? workspaceId]));
  const rows = await tx.rows<{ id: string }>("select id from erased where id = any($1)", [[...ids]]);
  const erased = new Set(rows.map(({ id }) => id));
  if (erased.size === 0) return;

  const purged = new Set<string | null>();
  const strays: EventEnvelope[] = [];
  for (const event of events.toReversed()) {
    const { type, workspaceId, sessionId } = event;
    const ofSession = channelOf(type) === "workspace" ? null : sessionId;
    const owner = [workspaceId, ofSession].find((id) => id !== null && erased.has(id));
    if (!owner || purged.has(workspaceId) || purged.has(owner)) continue;
    if (type === (owner === workspaceId ? "workspace.deleted" : "session.deleted")) {
      await (owner === workspaceId ? purgeWorkspace : purgeSession)(tx, stream, event);
      purged.add(owner);
    } else strays.push(event);
  }
  for (const { cursor } of strays) await stream.remove(cursor);
  await tx.rows(
    "with data as (delete from event_data where event_id = any($1)) delete from archive where id = any($1)",
    [strays.map(({ id }) => id)],
  );
}

async function purgeWorkspace(
  tx: Transaction,
  stream: EventStream,
  { id, workspaceId, cursor }: EventEnvelope,
): Promise<void> {
  await stream.purge({ workspaceId }, cursor);
  await tx.rows("delete from archive where workspace_id = $1 and id <> $2", [workspaceId, id]);
}

async function purgeSession(tx: Transaction, stream: EventStream, event: EventEnvelope): Promise<void> {
  const { workspaceId, sessionId, cursor } = event;
  for (const channel of SESSION_CHANNELS) await stream.purge({ workspaceId, sessionId, channel }, cursor);
  await tx.rows(
    `with events as (delete from archive where session_id = $1 and channel <> 'workspace' and id <> $2)
     delete from event_data where session_id = $1
       and event_id not in (select id from archive where session_id = $1 and channel = 'workspace')`,
    [sessionId, event.id],
  );
}
