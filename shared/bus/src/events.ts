import {
  BelayError,
  type BelayEvent,
  channelOf,
  type EventEnvelope,
  eventCatalogue,
  hasCode,
  isEventType,
  type LogScope,
  type Store,
  type UnsentEvent,
} from "@belay/protocol";
import { LRUCache } from "lru-cache";
import { pause } from "./background.ts";
import { Bus } from "./bus.ts";
import { type Listener, LiveFeed } from "./live-feed.ts";
import { EventStream } from "./stream.ts";

const PAGE_EVENTS = 500;
/** A follower that falls further behind than this drops its backlog and reads the log instead. */
const FOLLOWER_BACKLOG = 1000;
/** The relay repeats only the batch it was publishing, so a repeat is never further back than this. */
const REMEMBERED_IDS = 2000;
const RETRY_READ_MS = 500;

export interface EventPage {
  events: BelayEvent[];
  /** The cursor to go on from. */
  reached: number;
  /** The log held nothing more in this scope. */
  exhausted: boolean;
}

export interface EventsOptions {
  bus: Bus;
  /** A store that lives in this process has `attach`, and publishes its outbox once it is given a bus. */
  store: Store & { attach?(bus: Bus): Promise<void> };
}

/** The log: the stream for what is recent, and the store's archive for what the stream no longer reaches. */
export class Events {
  readonly bus: Bus;
  private readonly store: Store;
  private readonly stream: EventStream;
  private readonly feed: LiveFeed;
  private readonly attach: () => Promise<void>;
  private opening: Promise<void> | undefined;

  constructor(options: EventsOptions) {
    if (typeof options?.store?.readArchive !== "function")
      throw new BelayError(
        "invalid_request",
        "Events: store is missing. It holds the archive, so pass one: new Events({ bus, store })",
      );
    if (!(options.bus instanceof Bus))
      throw new BelayError(
        "invalid_request",
        "Events: bus is missing. Pass the result of `await connectBus({ servers })`",
      );
    const { bus, store } = options;
    this.bus = bus;
    this.store = store;
    this.stream = new EventStream(bus);
    this.feed = new LiveFeed(bus, this.stream);
    this.attach = () => store.attach?.(bus) ?? this.stream.created();
    this.ready().catch((error: unknown) => {
      if (!bus.closed.aborted) bus.log.warn({ err: error }, "the log is not ready yet");
    });
  }

  /** Resolves once the stream exists. */
  ready(): Promise<void> {
    this.opening ??= this.attach().catch((error: unknown) => {
      this.opening = undefined;
      throw error;
    });
    return this.opening;
  }

  async append(event: UnsentEvent): Promise<number> {
    await this.ready();
    return this.stream.append(event, this.keepData, {});
  }

  /** Appends only if the newest event of the same session and channel is at `after` (0: none). Else throws `conflict`. */
  async appendAfter(event: UnsentEvent, after: number): Promise<number> {
    await this.ready();
    // No message id: the stream would answer a duplicate without checking the sequence.
    const fenced = (lastSubjectSequence: number): Promise<number> =>
      this.stream.append(event, this.keepData, { expect: { lastSubjectSequence } });
    try {
      return await fenced(after);
    } catch (error) {
      if (!hasCode(error, "conflict") || after === 0) throw error;
      // To the stream, a subject whose events have all been trimmed is at 0.
      const scope = { workspaceId: event.workspaceId, sessionId: event.sessionId, channel: channelOf(event.type) };
      const [last, ...later] = await this.store.readArchive({ ...scope, after: after - 1, limit: 2 });
      if (last?.cursor !== after || later.length > 0) throw error;
      return fenced(0);
    }
  }

  /** Up to `limit` events after any cursor, in order. */
  async read(scope: LogScope, after = 0, limit: number = PAGE_EVENTS): Promise<EventPage> {
    await this.ready();
    const page = await this.stream.read(scope, after, limit);
    // Asked after the read, so that a trim in the middle of it is noticed too.
    const before = (await this.stream.state()).first_seq;
    const archived = before > after + 1 ? await this.store.readArchive({ ...scope, after, before, limit }) : [];
    const found = [...archived, ...page.events.filter((event) => event.cursor >= before)];
    const kept = found.slice(0, limit);
    const whole = archived.length < limit && kept.length === found.length;
    const last = kept.at(-1)?.cursor ?? after;
    const events = await Promise.all(kept.map((event) => this.complete(event)));
    return {
      events: events.filter((event) => event !== undefined),
      reached: whole ? Math.max(page.reached, last) : last,
      exhausted: whole && page.exhausted,
    };
  }

  /** Every event after a cursor, up to the present. */
  async *replay(scope: LogScope, after = 0): AsyncGenerator<BelayEvent> {
    for (let page = await this.read(scope, after); ; page = await this.read(scope, page.reached)) {
      yield* page.events;
      if (page.exhausted) return;
    }
  }

  /** Every event after a cursor, once and in order, then each new one until `signal` aborts. It outlasts outages. */
  async *follow(scope: LogScope, after: number, signal: AbortSignal): AsyncGenerator<BelayEvent> {
    await this.ready();
    const seen = new LRUCache<string, true>({ maxSize: REMEMBERED_IDS, sizeCalculation: () => 1 });
    let backlog: EventEnvelope[] = [];
    let behind = true;
    let position = after;
    let wake = (): void => {};
    const onGap = (): void => {
      [backlog, behind] = [[], true];
      wake();
    };
    const onEvent = (event: EventEnvelope): void => (backlog.push(event) > FOLLOWER_BACKLOG ? onGap() : wake());
    const leave = await this.feed.listen({ scope, onEvent, onGap });
    const endings = [signal, this.bus.closed];
    for (const ending of endings) ending.addEventListener("abort", onGap);

    const next = async (): Promise<(BelayEvent | undefined)[]> => {
      if (behind) {
        behind = false;
        const page = await this.read(scope, position);
        behind ||= !page.exhausted;
        position = page.reached;
        return page.events;
      }
      const live = backlog.shift();
      if (!live) await new Promise<void>((resolve) => (wake = resolve));
      if (!live || live.cursor <= position) return [];
      const event = await this.complete(live);
      position = live.cursor;
      return [event];
    };

    try {
      while (!endings.some((ending) => ending.aborted)) {
        const batch = await next().catch(async (error: unknown) => {
          this.bus.log.debug({ err: error }, "could not read the log; trying again");
          behind = true;
          await pause(RETRY_READ_MS, signal);
          return [];
        });
        for (const event of batch) {
          if (!event || seen.has(event.id)) continue;
          seen.set(event.id, true);
          yield event;
        }
      }
    } finally {
      leave();
      for (const ending of endings) ending.removeEventListener("abort", onGap);
    }
  }

  /** Tells of new events as they are stored, at no cost to the stream. For callers that can ask the store after a gap. */
  async listen(listener: Listener): Promise<() => void> {
    await this.ready();
    return this.feed.listen(listener);
  }

  /** The cursor of the newest event, after which `follow` gives only what is new. */
  async latestCursor(): Promise<number> {
    await this.ready();
    return (await this.stream.state()).last_seq;
  }

  /** Fetches abridged data, and drops an event whose data does not fit its type. Types from a newer release pass. */
  async complete({ abridged, ...event }: EventEnvelope): Promise<BelayEvent | undefined> {
    const data = abridged ? await this.store.getEventData({ eventId: event.id }) : event.data;
    if (data && (!isEventType(event.type) || eventCatalogue[event.type].data.safeParse(data).success))
      return { ...event, data } as BelayEvent;
    this.bus.log.warn({ cursor: event.cursor, type: event.type }, "skipped an event whose data is malformed or erased");
    return undefined;
  }

  private readonly keepData = ({ id, workspaceId, sessionId, data }: UnsentEvent): Promise<unknown> =>
    this.store.putEventData({ eventId: id, workspaceId, sessionId, data });
}
