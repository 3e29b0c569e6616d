import { type Bus, EventStream, isCrowded } from "@belay/bus";
import { Chore } from "@belay/chores";
import { BelayError, type EventEnvelope, type UnsentEvent } from "@belay/protocol";
import { Mutex } from "async-mutex";
import type { StoreContext } from "../context.ts";
import type { Database, Transaction } from "../db/database.ts";
import { archiveNewEvents } from "./archiver.ts";
import { measureLog } from "./log-metrics.ts";
import { forgetArchivedEvents, relayOutbox } from "./relay.ts";
import { applySettings, ensureStream, noStream, ownStream, STREAM_DEFAULTS } from "./stream-setup.ts";
import { trimStream } from "./trim.ts";

/** A replica relays its own writes at once. This is how soon it finds those of a replica that died. */
const RELAY_INTERVAL_MS = 500;
const ARCHIVE_INTERVAL_MS = 250;
const TEND_INTERVAL_MS = 1000;
const TRIM_INTERVAL_MS = { shortest: 100, longest: 60_000 };
const CROWDED =
  "the event stream is 80% full, so no new work is accepted; raise BELAY_STREAM_MB or lower BELAY_STREAM_RETENTION_HOURS";

interface Attachment {
  bus: Bus;
  stream: EventStream;
  relay: Chore;
  chores: Chore[];
  count(archived: EventEnvelope[]): void;
}

/** The store's side of the log: the outbox into the stream, the stream into the archive, and the stream's upkeep. */
export class LogKeeper {
  private attached: Attachment | undefined;
  private crowded = false;
  private readonly archiving = new Mutex();

  constructor(private readonly db: Database) {}

  /** The bus, while one is attached and connected. */
  get bus(): Bus | undefined {
    return this.attached?.bus.connected ? this.attached.bus : undefined;
  }

  /** Until a bus is attached, events wait in the outbox. */
  async attach(bus: Bus, context: StoreContext): Promise<void> {
    await applySettings(context, bus, await ensureStream(context, bus));
    if (this.attached && !this.attached.bus.closed.aborted) return;
    const stream = new EventStream(bus);
    const every = (intervalMs: number, name: string, pass: () => Promise<unknown>): Chore =>
      new Chore({ name, intervalMs, log: bus.log, signal: bus.closed }, async () => bus.connected && pass());
    const retentionMs = (context.options.stream?.retentionHours ?? STREAM_DEFAULTS.retentionHours) * 3_600_000;
    const trimIntervalMs = Math.min(Math.max(retentionMs / 10, TRIM_INTERVAL_MS.shortest), TRIM_INTERVAL_MS.longest);

    const relay = every(RELAY_INTERVAL_MS, "relaying the outbox", () => relayOutbox(this.db, stream));
    const tender = every(TEND_INTERVAL_MS, "checking the stream", () => this.tend(context, bus));
    const chores = [
      relay,
      tender,
      every(ARCHIVE_INTERVAL_MS, "archiving the log", () => this.catchUp()),
      every(trimIntervalMs, "trimming the stream", () => trimStream(this.db, bus, retentionMs)),
    ];
    bus.on("reconnect", () => tender.nudge());
    this.attached = { bus, stream, relay, chores, count: measureLog(this.db, bus) };
  }

  /** The events are published if and only if `tx` commits. While the stream is crowded, new work is refused. */
  announce(tx: Transaction, ...events: UnsentEvent[]): void {
    if (this.crowded && events.some(beginsWork)) throw new BelayError("overloaded", CROWDED);
    tx.send("insert into outbox (event, traceparent) select unnest($1::text[])::json, $2", [
      events.map((event) => JSON.stringify(event)),
      this.attached?.bus.tracer.current(),
    ]);
    tx.afterCommit(() => this.attached?.relay.nudge());
  }

  /** Resolves once the archive, and all that is derived from it, covers every event stored before the call. */
  async catchUp(): Promise<void> {
    if (!this.attached?.bus.connected) return;
    const { stream, count } = this.attached;
    const info = await stream.info();
    if (!info) throw noStream();
    await this.archiving.runExclusive(() => archiveNewEvents(this.db, stream, info, count));
  }

  /** Publishes what has been announced, and archives it. */
  async flush(): Promise<void> {
    if (this.attached?.bus.connected) await relayOutbox(this.db, this.attached.stream);
    await this.catchUp();
  }

  /** Throws unless the stream is there and belongs to this database. */
  async check(): Promise<void> {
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

  private async tend(context: StoreContext, bus: Bus): Promise<void> {
    const crowded = isCrowded(await ensureStream(context, bus));
    if (crowded && !this.crowded) bus.log.error(CROWDED);
    if (this.crowded && !crowded) bus.log.info("the event stream has room again");
    this.crowded = crowded;
    await forgetArchivedEvents(this.db);
  }
}

/** What a run or a command does once it has begun is not new work: it must be able to end. */
function beginsWork({ type, sessionId, runId }: UnsentEvent): boolean {
  if (type === "commit.created") return sessionId === null;
  if (type === "execution.requested") return runId === null;
  return type === "message.received" || type === "session.created" || type === "workspace.created";
}
