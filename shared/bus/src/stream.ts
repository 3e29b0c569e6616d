import { pause } from "@belay/chores";
import {
  BelayError,
  channelOf,
  EVENT_STREAM,
  EventEnvelope,
  type LogScope,
  subjects,
  type UnsentEvent,
} from "@belay/protocol";
import {
  AckPolicy,
  DeliverPolicy,
  JetStreamApiError,
  type JetStreamPublishOptions,
  type MsgRequest,
  type StreamInfo,
  type StreamState,
} from "@nats-io/jetstream";
import { nanos } from "@nats-io/transport-node";
import type { Bus } from "./bus.ts";
import { traceHeaders } from "./wire.ts";

/** Above this, an event's data is kept in the store and the stream carries an abridged copy. */
const INLINE_EVENT_BYTES = 256 * 1024;
const ABRIDGED_FIELD_CHARS = 1024;
/** Reading one event at a time beats setting up a consumer until about this many. */
const SINGLE_READS = 6;
/** A page ends once it holds this much. A fetch cannot be limited in both events and bytes, so it goes by their size so far. */
const PAGE_BYTES = 1024 * 1024;
const FETCH_EVENTS = 100;
const BULK_READ_TIMEOUT_MS = 2000;
const WRONG_LAST_SEQUENCE = [10071, 10164];
const STREAM_NOT_FOUND = 10059;
/** Past this share of its size, the stream's room is kept for the endings of work that has begun. */
const CROWDED_SHARE = 0.8;
const CROWDED_CHECK_MS = 1000;

/** What a read of the stream found. `reached` counts unreadable messages too, so that they are passed only once. */
export interface StreamPage {
  events: EventEnvelope[];
  reached: number;
  exhausted: boolean;
}

type GrowingPage = StreamPage & { bytes: number };

export type KeepData = (event: UnsentEvent) => Promise<unknown>;

export interface AppendOptions extends Pick<Partial<JetStreamPublishOptions>, "expect" | "msgID"> {
  /** The span that a job for this event continues. */
  traceparent?: string | null;
}

export function isCrowded({ config, state }: StreamInfo): boolean {
  return config.max_bytes > 0 && state.bytes >= CROWDED_SHARE * config.max_bytes;
}

/** The JetStream stream behind the log. It knows nothing of the archive: `Events` joins the two. */
export class EventStream {
  private crowded = { asOf: 0, answer: Promise.resolve(false) };

  constructor(private readonly bus: Bus) {}

  /** Resolves to the event's cursor once the stream has it on disk. A crowded stream refuses deltas. */
  async append(event: UnsentEvent, keepData: KeepData, { traceparent, ...options }: AppendOptions): Promise<number> {
    const channel = channelOf(event.type);
    if (channel === "delta" && (await this.wasCrowded()))
      throw new BelayError("overloaded", "the event stream is nearly full, so it takes no deltas");
    let payload = Buffer.from(JSON.stringify(event));
    if (payload.length > INLINE_EVENT_BYTES) {
      await keepData(event);
      payload = Buffer.from(JSON.stringify(abridge(event)));
    }
    const subject = subjects.events({ ...event, channel });
    try {
      return (await this.bus.jetstream.publish(subject, payload, { ...options, headers: traceHeaders(traceparent) }))
        .seq;
    } catch (error) {
      if (error instanceof JetStreamApiError && WRONG_LAST_SEQUENCE.includes(error.code))
        throw new BelayError("conflict", `another writer has appended to ${subject}`);
      throw error;
    }
  }

  async read(scope: LogScope, after: number, limit: number): Promise<StreamPage> {
    const subject = subjects.events(scope);
    const page: GrowingPage = { events: [], reached: after, exhausted: false, bytes: 0 };
    for (let reads = 0; page.events.length < limit && page.bytes < PAGE_BYTES && !page.exhausted; reads++) {
      if (reads === SINGLE_READS) await this.readBulk(subject, page, limit);
      else await this.readOne(subject, page);
    }
    return page;
  }

  /** The cursor of the newest event in `scope` that the stream still holds, or 0. */
  async lastCursor(scope: LogScope): Promise<number> {
    const message = await this.bus.manager.streams.getMessage(EVENT_STREAM, { last_by_subj: subjects.events(scope) });
    return message?.seq ?? 0;
  }

  /** Drops the events of a scope that come before a cursor. */
  async purge(scope: LogScope, before: number): Promise<void> {
    await this.bus.manager.streams.purge(EVENT_STREAM, { filter: subjects.events(scope), seq: before });
  }

  /** Drops one event, if the stream still has it. */
  async remove(cursor: number): Promise<void> {
    const { streams } = this.bus.manager;
    await streams.deleteMessage(EVENT_STREAM, cursor, false).catch(async (error: unknown) => {
      if (await streams.getMessage(EVENT_STREAM, { seq: cursor })) throw error;
    });
  }

  async state(): Promise<StreamState> {
    return (await this.bus.manager.streams.info(EVENT_STREAM)).state;
  }

  /** Resolves to nothing if there is no stream. */
  async info(): Promise<StreamInfo | undefined> {
    try {
      return await this.bus.manager.streams.info(EVENT_STREAM);
    } catch (error) {
      if (error instanceof JetStreamApiError && error.code === STREAM_NOT_FOUND) return undefined;
      throw error;
    }
  }

  /** The store creates the stream, and may start after the caller. */
  async created(): Promise<void> {
    while (!this.bus.closed.aborted && !(await this.info())) await pause(50, this.bus.closed);
  }

  /** Anyone with access to NATS can publish on an event subject, so what is not an event is logged and passed over. */
  decode(payload: Uint8Array, cursor: number): EventEnvelope | undefined {
    try {
      return EventEnvelope.parse({ ...JSON.parse(new TextDecoder().decode(payload)), cursor });
    } catch {
      this.bus.log.warn({ cursor }, "skipped a message in the log that is not a Belay event");
      return undefined;
    }
  }

  private wasCrowded(): Promise<boolean> {
    if (Date.now() - this.crowded.asOf > CROWDED_CHECK_MS)
      this.crowded = { asOf: Date.now(), answer: this.info().then((info) => info !== undefined && isCrowded(info)) };
    return this.crowded.answer;
  }

  /** The stream's leader answers, so only this can tell that nothing more is there: a consumer may sit on a replica that lags. */
  private async readOne(subject: string, page: GrowingPage): Promise<void> {
    const query = { seq: page.reached + 1, next_by_subj: subject } as MsgRequest;
    const message = await this.bus.manager.streams.getMessage(EVENT_STREAM, query);
    if (message) this.take(page, message.data, message.seq);
    else page.exhausted = true;
  }

  private async readBulk(subject: string, page: GrowingPage, limit: number): Promise<void> {
    const info = await this.bus.manager.consumers.add(EVENT_STREAM, {
      filter_subject: subject,
      deliver_policy: DeliverPolicy.StartSequence,
      opt_start_seq: page.reached + 1,
      ack_policy: AckPolicy.None,
      mem_storage: true,
      num_replicas: 1,
      inactive_threshold: nanos(10 * BULK_READ_TIMEOUT_MS),
    });
    const consumer = this.bus.jetstream.consumers.getConsumerFromInfo(info);
    try {
      const wanted = Math.min(info.num_pending, limit - page.events.length);
      for (let delivered = 0; delivered < wanted && page.bytes < PAGE_BYTES; ) {
        const fitting = Math.ceil(((PAGE_BYTES - page.bytes) * page.events.length) / page.bytes) || 1;
        const batch = Math.min(wanted - delivered, fitting, FETCH_EVENTS);
        const expected = delivered + batch;
        for await (const message of await consumer.fetch({ max_messages: batch, expires: BULK_READ_TIMEOUT_MS })) {
          if (message.info.deliverySequence !== ++delivered) return;
          this.take(page, message.data, message.seq);
        }
        if (delivered < expected) return;
      }
    } finally {
      await Promise.allSettled([consumer.delete()]);
    }
  }

  private take(page: GrowingPage, payload: Uint8Array, cursor: number): void {
    const event = this.decode(payload, cursor);
    if (event) page.events.push(event);
    page.reached = cursor;
    page.bytes += payload.length;
  }
}

function abridge(event: UnsentEvent): UnsentEvent {
  const short = Object.entries(event.data).filter(
    ([, value]) => JSON.stringify(value ?? null).length <= ABRIDGED_FIELD_CHARS,
  );
  return { ...event, data: Object.fromEntries(short), abridged: true };
}
