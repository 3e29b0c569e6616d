import { type Bus, EventStream, isCrowded } from "@belay/bus";
import { Chore } from "@belay/chores";
import type { EventEnvelope } from "@belay/protocol";
import { Mutex } from "async-mutex";
import type { Database } from "../db/database.ts";
import { CROWDED } from "../db/outbox.ts";
import { archiveNewEvents } from "./archiver.ts";
import { measureLog } from "./log-metrics.ts";
import { forgetArchivedEvents, relayOutbox } from "./relay.ts";
import { applySettings, ensureStream, noStream, ownStream, STREAM_DEFAULTS, type StreamParts } from "./stream-setup.ts";
import { trimStream } from "./trim.ts";

/** A replica relays its own writes at once. This is how soon it finds those of a replica that died. */
const RELAY_INTERVAL_MS = 500;
const ARCHIVE_INTERVAL_MS = 250;
const TEND_INTERVAL_MS = 1000;
const TRIM_INTERVAL_MS = { shortest: 100, longest: 60_000 };

interface Attachment {
  bus: Bus;
  stream: EventStream;
  chores: Chore[];
  count(archived: EventEnvelope[]): void;
}

/** The store's side of the log: the outbox into the stream, the stream into the archive, and the stream's upkeep. */
export class LogKeeper {
  private attached: Attachment | undefined;
  private readonly db: Database;
  private readonly archiving = new Mutex();

  constructor(private readonly parts: StreamParts) {
    this.db = parts.db;
  }

  /** The bus, while one is attached and connected. */
  get bus(): Bus | undefined {
    return this.attached?.bus.connected ? this.attached.bus : undefined;
  }

  /** Until a bus is attached, events wait in the outbox. */
  async attach(bus: Bus): Promise<void> {
    await applySettings(this.parts, bus, await ensureStream(this.parts, bus));
    if (this.attached && !this.attached.bus.closed.aborted) return;
    const stream = new EventStream(bus);
    const every = (intervalMs: number, name: string, pass: () => Promise<unknown>): Chore =>
      new Chore({ name, intervalMs, log: bus.log, signal: bus.closed }, async () => bus.connected && pass());
    const retentionMs = (this.parts.stream.retentionHours ?? STREAM_DEFAULTS.retentionHours) * 3_600_000;
    const trimIntervalMs = Math.min(Math.max(retentionMs / 10, TRIM_INTERVAL_MS.shortest), TRIM_INTERVAL_MS.longest);

    const relay = every(RELAY_INTERVAL_MS, "relaying the outbox", () => relayOutbox(this.db, stream));
    const tender = every(TEND_INTERVAL_MS, "checking the stream", () => this.tend(bus));
    const chores = [
      relay,
      tender,
      every(ARCHIVE_INTERVAL_MS, "archiving the log", () => this.catchUp()),
      every(trimIntervalMs, "trimming the stream", () => trimStream(this.db, bus, retentionMs)),
    ];
    bus.on("reconnect", () => tender.nudge());
    this.parts.outbox.relay = { nudge: () => relay.nudge(), traceparent: bus.tracer.current };
    this.attached = { bus, stream, chores, count: measureLog(this.db, bus) };
  }

  async catchUp(): Promise<void> {
    if (!this.attached?.bus.connected) return;
    const { stream, count } = this.attached;
    const info = await stream.info();
    if (!info) throw noStream();
    await this.archiving.runExclusive(() => archiveNewEvents(this.db, stream, info, count));
  }

  async flush(): Promise<void> {
    if (this.attached?.bus.connected) await relayOutbox(this.db, this.attached.stream);
    await this.catchUp();
  }

  /** Throws unless Postgres answers, and the stream is there and belongs to it. */
  async check(): Promise<void> {
    await this.db.rows("select 1");
    if (this.bus && !(await ownStream(this.db, this.bus))) throw noStream();
  }

  async close(): Promise<void> {
    if (!this.attached) return;
    const { bus, chores } = this.attached;
    await Promise.all(chores.map((chore) => chore.stop()));
    if (!bus.connected) return;
    await this.flush()
      .then(() => forgetArchivedEvents(this.db))
      .catch((error: unknown) => bus.log.warn({ err: error }, "left events for the next start to publish"));
  }

  private async tend(bus: Bus): Promise<void> {
    const { outbox } = this.parts;
    const crowded = isCrowded(await ensureStream(this.parts, bus));
    if (crowded && !outbox.crowded) bus.log.error(CROWDED);
    if (outbox.crowded && !crowded) bus.log.info("the event stream has room again");
    outbox.crowded = crowded;
    await forgetArchivedEvents(this.db);
  }
}
