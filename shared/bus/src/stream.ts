import { pause } from "@belay/chores";
import {
  BelayError,
  channelOf,
  EVENT_STREAM,
  isCopy,
  type LogScope,
  placeOf,
  StoredEvent,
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
/** The stream's own subject. It takes in subscribers' copies and the mark of trimming too, whose subjects differ in length from an event's. */
const EVERYTHING = "belay.events.>";
const EVENT_TOKENS = 5;
const BULK_READ_TIMEOUT_MS = 2000;
const WRONG_LAST_SEQUENCE = [10071, 10164];
const STREAM_NOT_FOUND = 10059;
const STREAM_FULL = 10077;
/**
 * The cursor below which the stream has been trimmed around the messages that must stay. It is a message, because NATS loses a
 * stream if it is killed while it saves the stream's settings. Only a stream that is too full for one has it in its metadata.
 */
const TRIMMED_BELOW = { subject: "belay.events.trimmed", metadata: "belay_trimmed_below" };
/** A writer of previews looks at the stream's size this often, and whenever it has added this share to it. */
const ROOM_CHECK = { ms: 1000, share: 1 / 64 };
const ROOM_WAIT = { attempts: 50, ms: 100 };
const LEADER_WAIT = { attempts: 10, ms: 50 };

/** Shares of the stream's size, in rising order. Each leaves room for what matters more. */
export const FULLNESS = {
  /** Trimming by size stops here. */
  trimmed: 0.4,
  /** Trimming by size begins. */
  trimming: 0.5,
  /** Deltas are dropped, and subscribers' copies wait. */
  sparing: 0.65,
  /** If it stays here, new work is refused. The rest is kept for the endings of work that has begun. */
  crowded: 0.8,
} as const;

const utf8 = new TextDecoder();

/** A later release may add fields beside `data` too. */
const Decoded = StoredEvent.loose();

interface StoredMessage {
  subject: string;
  seq: number;
  data: Uint8Array;
}

/** What a read of the stream found. `reached` counts unreadable messages too, so that they are passed only once. */
export interface StreamPage {
  events: StoredEvent[];
  reached: number;
  /** The cursor of the last message that was met, readable or not. */
  last?: number;
  exhausted: boolean;
}

export interface Copy extends Pick<StoredEvent, "cursor" | "abridged"> {
  consumer: string | undefined;
}

type GrowingPage = StreamPage & { subject: string; bytes: number; met: number; unreadable: number[] };

export type KeepData = (event: UnsentEvent) => Promise<unknown>;

export interface AppendOptions extends Pick<Partial<JetStreamPublishOptions>, "expect" | "msgID"> {
  /** The span that a job for this event continues. */
  traceparent?: string | null;
}

export function fullnessOf(info: StreamInfo | undefined): number {
  return info && info.config.max_bytes > 0 ? info.state.bytes / info.config.max_bytes : 0;
}

/** The JetStream stream behind the log. It knows nothing of the archive: `Events` joins the two. */
export class EventStream {
  private room = { asOf: 0, written: 0, info: Promise.resolve<StreamInfo | undefined>(undefined) };

  constructor(private readonly bus: Bus) {}

  /** Resolves to the event's cursor once the stream has it on disk. A stream that is short of room refuses deltas. */
  async append(event: UnsentEvent, keepData: KeepData, { traceparent, ...options }: AppendOptions): Promise<number> {
    const channel = channelOf(event.type);
    let payload = Buffer.from(JSON.stringify(event));
    if (payload.length > INLINE_EVENT_BYTES) {
      await keepData(event);
      payload = Buffer.from(JSON.stringify(abridge(event)));
    }
    if (channel === "delta" && !(await this.canSpare(payload.length)))
      throw new BelayError("overloaded", "the event stream is nearly full, so it takes no deltas");
    const subject = subjects.events({ ...event, channel });
    const headers = traceHeaders(traceparent);
    for (let attempt = 1; ; attempt++) {
      try {
        const { seq } = await this.bus.jetstream.publish(subject, payload, { ...options, headers });
        this.bus.newest.note(seq);
        return seq;
      } catch (error) {
        if (!(error instanceof JetStreamApiError)) throw error;
        if (WRONG_LAST_SEQUENCE.includes(error.code))
          throw new BelayError("conflict", `another writer has appended to ${subject}`);
        if (error.code !== STREAM_FULL) throw error;
        // A burst can fill the stream before the store has made room.
        if (channel === "delta" || attempt === ROOM_WAIT.attempts)
          throw new BelayError("unavailable", `the event stream takes no more: ${error.message}`);
        await pause(ROOM_WAIT.ms, this.bus.closed);
      }
    }
  }

  /** Whether there is room for something that can be left out or put off. Counts `bytes` as written. */
  async canSpare(bytes: number): Promise<boolean> {
    const { room } = this;
    const size = (await room.info)?.config.max_bytes ?? 0;
    room.written += bytes;
    if (room === this.room && (Date.now() - room.asOf > ROOM_CHECK.ms || room.written > size * ROOM_CHECK.share))
      this.room = { asOf: Date.now(), written: 0, info: this.info().catch(() => undefined) };
    return fullnessOf(await this.room.info) < FULLNESS.sparing;
  }

  read(scope: LogScope, after: number, limit: number): Promise<StreamPage> {
    return this.readSubject(subjects.events(scope), after, limit);
  }

  /** As `read` of the whole log, of which `expected` messages are known to be there. NATS is far quicker with no filter. */
  async readAll(after: number, limit: number, expected: number): Promise<StreamPage> {
    const read = (): Promise<StreamPage> =>
      this.readSubject(EVERYTHING, after, limit, expected > SINGLE_READS ? 0 : SINGLE_READS);
    const page = await read();
    if (!page.exhausted || page.reached >= after + expected) return page;
    // The rest was removed, unless the server was behind. It may have caught up since, so it is checked on both sides.
    this.bus.newest.note(after + expected);
    await this.current(async () => {});
    return (await this.current(read)).found;
  }

  /**
   * In a cluster, a leader that was deposed answers until it notices, and a new one before it has applied its log. So `read`
   * counts only if the leader then has all that this connection had heard of. `wholeFrom` is as of after the read.
   */
  async current<T>(read: () => Promise<T>): Promise<{ found: T; wholeFrom: number }> {
    const known = this.bus.clustered ? this.bus.newest.value : 0;
    for (let attempt = 1; ; attempt++) {
      const found = await read();
      const { last, wholeFrom } = await this.extent();
      if (last >= known) return { found, wholeFrom };
      if (attempt === LEADER_WAIT.attempts)
        throw new BelayError(
          "unavailable",
          "the NATS server that answers is behind its cluster; try again in a moment",
        );
      await pause(LEADER_WAIT.ms, this.bus.closed);
    }
  }

  /** `unreadable` has the cursors of the messages that are not events. */
  async readSubject(
    subject: string,
    after: number,
    limit: number,
    singleReads: number = SINGLE_READS,
  ): Promise<StreamPage & { unreadable: number[] }> {
    const page: GrowingPage = {
      subject,
      events: [],
      unreadable: [],
      reached: after,
      exhausted: false,
      bytes: 0,
      met: 0,
    };
    for (let reads = 0; page.met < limit && page.bytes < PAGE_BYTES && !page.exhausted; reads++) {
      if (reads === singleReads) await this.readBulk(page, limit);
      else await this.readOne(page);
    }
    return page;
  }

  /** The stream's leader answers, so only this can tell that nothing more is there: a consumer may sit on a replica that lags. */
  next(subject: string, after: number): Promise<StoredMessage | null> {
    return this.bus.manager.streams.getMessage(EVENT_STREAM, { seq: after + 1, next_by_subj: subject } as MsgRequest);
  }

  /** If the message at `sequence` is a subscriber's copy: whose it is, and of which event. */
  async copyAt(sequence: number): Promise<Copy | undefined> {
    const message = sequence > 0 && (await this.bus.manager.streams.getMessage(EVENT_STREAM, { seq: sequence }));
    if (!message || !isCopy(message.subject)) return undefined;
    const { cursor, abridged } = message.json<StoredEvent>();
    return { consumer: message.subject.split(".").at(-1), cursor, abridged };
  }

  /** The subjects that match `filter` and have messages. */
  async subjects(filter: string): Promise<string[]> {
    const { state } = await this.bus.manager.streams.info(EVENT_STREAM, { subjects_filter: filter });
    return Object.keys(state.subjects ?? {});
  }

  /** The cursor from which the stream lacks nothing but deltas and what was erased. */
  async wholeFrom(): Promise<number> {
    return (await this.extent()).wholeFrom;
  }

  /** Sends readers to the archive for all that comes before a cursor. Callers must take turns. */
  async markTrimmed(before: number): Promise<void> {
    if (before <= (await this.wholeFrom())) return;
    const { subject, metadata } = TRIMMED_BELOW;
    try {
      await this.purge(subject, (await this.bus.jetstream.publish(subject, String(before))).seq);
    } catch (error) {
      if (!(error instanceof JetStreamApiError && error.code === STREAM_FULL)) throw error;
      await this.bus.manager.streams.update(EVENT_STREAM, { metadata: { [metadata]: String(before) } });
    }
  }

  /** Drops the messages on the subjects that match `filter`, or on any: those before a cursor, or all. */
  async purge(filter: string | undefined, before?: number): Promise<void> {
    // To NATS, 0 means everything, and so does 1 beside a filter.
    if (before === undefined || before > 1)
      await this.bus.manager.streams.purge(EVENT_STREAM, { filter, seq: before ?? 0 });
  }

  /** Drops one event, if the stream still has it. */
  async remove(cursor: number): Promise<void> {
    const { streams } = this.bus.manager;
    await streams.deleteMessage(EVENT_STREAM, cursor, false).catch(async (error: unknown) => {
      if (await streams.getMessage(EVENT_STREAM, { seq: cursor })) throw error;
    });
  }

  async state(): Promise<StreamState> {
    return (await this.describe()).state;
  }

  /** Resolves to nothing if there is no stream. */
  async info(): Promise<StreamInfo | undefined> {
    try {
      return await this.describe();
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
  decode({ subject, seq: cursor, data }: StoredMessage): StoredEvent | undefined {
    this.bus.newest.note(cursor);
    try {
      return Decoded.parse({ ...JSON.parse(utf8.decode(data)), ...placeOf(subject), cursor });
    } catch {
      this.bus.log.warn({ cursor }, "skipped a message in the log that is not a Belay event");
      return undefined;
    }
  }

  /** The mark is read first: if it is gone by then, the stream begins after it. */
  private async extent(): Promise<{ wholeFrom: number; last: number }> {
    const mark = await this.bus.manager.streams.getMessage(EVENT_STREAM, { last_by_subj: TRIMMED_BELOW.subject });
    const { config, state } = await this.describe();
    const marks = [mark?.string(), config.metadata?.[TRIMMED_BELOW.metadata]].map((text) => Number(text) || 0);
    return { wholeFrom: Math.max(state.first_seq, ...marks), last: state.last_seq };
  }

  private async describe(): Promise<StreamInfo> {
    const info = await this.bus.manager.streams.info(EVENT_STREAM);
    this.bus.newest.note(info.state.last_seq);
    return info;
  }

  private async readOne(page: GrowingPage): Promise<void> {
    const message = await this.next(page.subject, page.reached);
    if (message) this.take(page, message);
    else page.exhausted = true;
  }

  private async readBulk(page: GrowingPage, limit: number): Promise<void> {
    const info = await this.bus.manager.consumers.add(EVENT_STREAM, {
      filter_subject: page.subject === EVERYTHING ? undefined : page.subject,
      deliver_policy: DeliverPolicy.StartSequence,
      opt_start_seq: page.reached + 1,
      ack_policy: AckPolicy.None,
      mem_storage: true,
      num_replicas: 1,
      inactive_threshold: nanos(10 * BULK_READ_TIMEOUT_MS),
    });
    const consumer = this.bus.jetstream.consumers.getConsumerFromInfo(info);
    try {
      const wanted = Math.min(info.num_pending, limit - page.met);
      for (let delivered = 0; delivered < wanted && page.bytes < PAGE_BYTES; ) {
        const fitting = Math.ceil(((PAGE_BYTES - page.bytes) * page.met) / page.bytes) || SINGLE_READS;
        const batch = Math.min(wanted - delivered, fitting, FETCH_EVENTS);
        const expected = delivered + batch;
        for await (const message of await consumer.fetch({ max_messages: batch, expires: BULK_READ_TIMEOUT_MS })) {
          if (message.info.deliverySequence !== ++delivered) return;
          this.take(page, message);
        }
        if (delivered < expected) return;
      }
    } finally {
      await Promise.allSettled([consumer.delete()]);
    }
  }

  private take(page: GrowingPage, message: StoredMessage): void {
    page.reached = page.last = message.seq;
    page.bytes += message.data.length;
    page.met++;
    if (page.subject === EVERYTHING && message.subject.split(".").length !== EVENT_TOKENS) return;
    const event = this.decode(message);
    if (event) page.events.push(event);
    else page.unreadable.push(message.seq);
  }
}

function abridge(event: UnsentEvent): UnsentEvent {
  const short = Object.entries(event.data).filter(
    ([, value]) => JSON.stringify(value ?? null).length <= ABRIDGED_FIELD_CHARS,
  );
  return { ...event, data: Object.fromEntries(short), abridged: true };
}
