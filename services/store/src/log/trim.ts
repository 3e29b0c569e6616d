import { type Bus, EventStream } from "@belay/bus";
import { EVENT_STREAM, JOB_CONSUMERS } from "@belay/protocol";
import {
  AckPolicy,
  type ConsumerInfo,
  DeliverPolicy,
  JetStreamApiCodes,
  JetStreamApiError,
  type MsgRequest,
} from "@nats-io/jetstream";
import type { Database } from "../db/database.ts";
import { SESSION_IS_BUSY } from "../records/session-records.ts";

/** Removes from the stream what is archived, past retention, and older than every unfinished job and open run. */
export async function trimStream(db: Database, bus: Bus, retentionMs: number): Promise<void> {
  const { messages, first_seq: first, first_ts: oldest } = await new EventStream(bus).state();
  const horizon = new Date(Date.now() - retentionMs);
  if (messages === 0 || new Date(oldest) > horizon) return;

  // One statement, so that the sessions are those of the same moment as the archive. Later jobs lie beyond it.
  const [held] = await db.rows<{ from: number; agent: boolean; "bash-tool": boolean }>(
    `select least(archived + 1, (select min(a.cursor) from sessions s join archive a
                                 on a.session_id = s.id and a.run_id = s.open_run_id and a.cursor >= $1)) as from,
       exists (select from sessions s where ${SESSION_IS_BUSY}) as agent,
       exists (select from executions where status in ('queued', 'running')) as "bash-tool"
     from log_state where not restored and stream_start <= $1`,
    [first],
  );
  if (!held) return;
  let keepFrom = Math.min(held.from, await firstCursorSince(bus, horizon));
  for (const name of JOB_CONSUMERS) {
    const consumer = await findConsumer(bus, name);
    // A service that has never started has no consumer, and all of its jobs are still to do.
    if (!consumer && held[name]) return;
    if (consumer && unfinishedJobs(consumer) > 0) keepFrom = Math.min(keepFrom, await oldestJob(bus, consumer));
  }
  if (keepFrom > first) await bus.manager.streams.purge(EVENT_STREAM, { seq: keepFrom });
}

export function unfinishedJobs(consumer: ConsumerInfo): number {
  return consumer.num_pending + consumer.num_ack_pending;
}

export function findConsumer(bus: Bus, name: string): Promise<ConsumerInfo | undefined> {
  return bus.manager.consumers.info(EVENT_STREAM, name).catch((error: unknown) => {
    if (error instanceof JetStreamApiError && error.code === JetStreamApiCodes.ConsumerNotFound) return undefined;
    throw error;
  });
}

async function oldestJob({ manager }: Bus, { ack_floor, config }: ConsumerInfo): Promise<number> {
  const query = { seq: ack_floor.stream_seq + 1, next_by_subj: config.filter_subject } as MsgRequest;
  return (await manager.streams.getMessage(EVENT_STREAM, query))?.seq ?? Number.POSITIVE_INFINITY;
}

/** NATS 2.10 finds a message by its time only for a new consumer. */
async function firstCursorSince({ manager }: Bus, time: Date): Promise<number> {
  const { name, delivered } = await manager.consumers.add(EVENT_STREAM, {
    deliver_policy: DeliverPolicy.StartTime,
    opt_start_time: time.toISOString(),
    ack_policy: AckPolicy.None,
    mem_storage: true,
    num_replicas: 1,
  });
  await manager.consumers.delete(EVENT_STREAM, name);
  return delivered.stream_seq + 1;
}
