import { type Bus, EventStream } from "@belay/bus";
import { EVENT_STREAM, JOB_CONSUMERS, placeOf, subjects } from "@belay/protocol";
import { type ConsumerInfo, JetStreamApiCodes, JetStreamApiError } from "@nats-io/jetstream";
import type { Sql } from "../db/database.ts";
import { SESSION_IS_BUSY } from "../records/session-records.ts";

const JOB_CHANNELS = { agent: "inbox", "bash-tool": "request" } as const;

/** Messages that are yet to be handled, and that the archive cannot stand in for: those on `subject` from a cursor on. */
export interface Hold {
  subject: string;
  from: number;
}

/** One for each channel of jobs. */
export async function jobHolds(sql: Sql, bus: Bus): Promise<Hold[]> {
  const [busy] = await sql.rows<Record<(typeof JOB_CONSUMERS)[number], boolean>>(
    `select exists (select from sessions s where ${SESSION_IS_BUSY}) as agent,
            exists (select from executions where status in ('queued', 'running')) as "bash-tool"`,
  );
  return Promise.all(
    JOB_CONSUMERS.map(async (name) => {
      const [subject, consumer] = [subjects.events({ channel: JOB_CHANNELS[name] }), await findConsumer(bus, name)];
      // A service that has never started has no consumer, and all of its jobs are still to do.
      return consumer ? holdOf(bus, subject, consumer) : { subject, from: busy?.[name] ? 0 : Infinity };
    }),
  );
}

/** One for each subscriber that is sent copies. */
export async function copyHolds(sql: Sql, bus: Bus): Promise<Hold[]> {
  const fed = await sql.rows<{ name: string }>(
    "select consumer as name from feeds join subscribers on id = subscriber_id",
  );
  return Promise.all(fed.map(async ({ name }) => holdOf(bus, subjects.copies(name), await findConsumer(bus, name))));
}

async function holdOf(bus: Bus, subject: string, consumer: ConsumerInfo | undefined): Promise<Hold> {
  const oldest =
    consumer && unfinished(consumer) > 0 && (await new EventStream(bus).next(subject, consumer.ack_floor.stream_seq));
  return { subject, from: oldest ? oldest.seq : Infinity };
}

/**
 * As `jobHolds`, for each session apart, so that one long job does not hold everyone's finished ones. A session at work
 * needs only its newest job, since that is done only once the session is at rest. A command needs those that name it.
 */
export async function sessionHolds(sql: Sql, bus: Bus): Promise<Hold[]> {
  const stream = new EventStream(bus);
  const lists = Object.values(JOB_CHANNELS).map((channel) => stream.subjects(subjects.events({ channel })));
  const present = (await Promise.all(lists)).flat();
  const needed = await sql.rows<{ sessionId: string; channel: string; from: number }>(
    `select s.id as "sessionId", a.channel, max(a.cursor) as from
     from sessions s join archive a on a.session_id = s.id and a.channel = 'inbox' where ${SESSION_IS_BUSY} group by 1, 2
     union all select e.session_id, a.channel, min(a.cursor)
     from executions e join archive a on a.session_id = e.session_id and a.channel = 'request'
     where e.status in ('queued', 'awaiting_approval', 'running') and strpos(a.event::text, e.id) > 0 group by 1, 2`,
  );
  const held = new Map(needed.map(({ sessionId, channel, from }) => [`${sessionId} ${channel}`, from]));
  return present.map((subject) => {
    const { sessionId, channel } = placeOf(subject);
    return { subject, from: held.get(`${sessionId} ${channel}`) ?? Infinity };
  });
}

export function unfinished(consumer: ConsumerInfo): number {
  return consumer.num_pending + consumer.num_ack_pending;
}

export function findConsumer(bus: Bus, name: string): Promise<ConsumerInfo | undefined> {
  return bus.manager.consumers.info(EVENT_STREAM, name).catch((error: unknown) => {
    if (error instanceof JetStreamApiError && error.code === JetStreamApiCodes.ConsumerNotFound) return undefined;
    throw error;
  });
}
