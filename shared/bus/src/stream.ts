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
  type StreamState,
} from "@nats-io/jetstream";
import { nanos } from "@nats-io/transport-node";
import { pause } from "./background.ts";
import type { Bus } from "./bus.ts";

/** Above this, an event's data is kept in the store and the stream carries an abridged copy. */
const INLINE_EVENT_BYTES = 256 * 1024;
const ABRIDGED_FIELD_CHARS = 1024;
/** Reading one event at a time beats setting up a consumer until about this many. */
const SINGLE_READS = 6;
const BULK_READ_TIMEOUT_MS = 2000;
const WRONG_LAST_SEQUENCE = [10071, 10164];
const STREAM_NOT_FOUND = 10059;

/** What a read of the stream found. `reached` counts unreadable messages too, so that they are passed only once. */
export interface StreamPage {
  events: EventEnvelope[];
  reached: number;
  exhausted: boolean;
}

export type KeepData = (event: UnsentEvent) => Promise<unknown>;

/** The JetStream stream behind the log. It knows nothing of the archive: `Events` joins the two. */
export class EventStream {
  constructor(private readonly bus: Bus) {}

  /** Resolves to the event's cursor once the stream has it on disk. */
  async append(event: UnsentEvent, keepData: KeepData, options: Partial<JetStreamPublishOptions>): Promise<number> {
    let payload = Buffer.from(JSON.stringify(event));
    if (payload.length > INLINE_EVENT_BYTES) {
      await keepData(event);
      payload = Buffer.from(JSON.stringify(abridge(event)));
    }
    const subject = subjects.events({ ...event, channel: channelOf(event.type) });
    try {
      return (await this.bus.jetstream.publish(subject, payload, options)).seq;
    } catch (error) {
      if (error instanceof JetStreamApiError && WRONG_LAST_SEQUENCE.includes(error.code))
        throw new BelayError("conflict", `another writer has appended to ${subject}`);
      throw error;
    }
  }

  async read(scope: LogScope, after: number, limit: number): Promise<StreamPage> {
    const subject = subjects.events(scope);
    const page: StreamPage = { events: [], reached: after, exhausted: false };
    for (let reads = 0; page.events.length < limit && !page.exhausted; reads++) {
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

  async state(): Promise<StreamState> {
    return (await this.bus.manager.streams.info(EVENT_STREAM)).state;
  }

  async exists(): Promise<boolean> {
    try {
      await this.state();
      return true;
    } catch (error) {
      if (error instanceof JetStreamApiError && error.code === STREAM_NOT_FOUND) return false;
      throw error;
    }
  }

  /** The store creates the stream, and may start after the caller. */
  async created(): Promise<void> {
    while (!this.bus.closed.aborted && !(await this.exists())) await pause(50, this.bus.closed);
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

  /** The stream's leader answers, so only this can tell that nothing more is there: a consumer may sit on a replica that lags. */
  private async readOne(subject: string, page: StreamPage): Promise<void> {
    const query = { seq: page.reached + 1, next_by_subj: subject } as MsgRequest;
    const message = await this.bus.manager.streams.getMessage(EVENT_STREAM, query);
    if (message) this.take(page, message.data, message.seq);
    else page.exhausted = true;
  }

  private async readBulk(subject: string, page: StreamPage, limit: number): Promise<void> {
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
      if (wanted === 0) return;
      let delivered = 0;
      for await (const message of await consumer.fetch({ max_messages: wanted, expires: BULK_READ_TIMEOUT_MS })) {
        if (message.info.deliverySequence !== ++delivered) break;
        this.take(page, message.data, message.seq);
      }
    } finally {
      await Promise.allSettled([consumer.delete()]);
    }
  }

  private take(page: StreamPage, payload: Uint8Array, cursor: number): void {
    const event = this.decode(payload, cursor);
    if (event) page.events.push(event);
    page.reached = cursor;
  }
}

function abridge(event: UnsentEvent): UnsentEvent {
  const short = Object.entries(event.data).filter(
    ([, value]) => JSON.stringify(value ?? null).length <= ABRIDGED_FIELD_CHARS,
  );
  return { ...event, data: Object.fromEntries(short), abridged: true };
}
