import { type Bus, Chore, EventStream } from "@belay/bus";
import type { UnsentEvent } from "@belay/protocol";
import { Mutex } from "async-mutex";
import type { Database, Transaction } from "../database.ts";
import { archiveNewEvents } from "./archiver.ts";
import { relayOutbox } from "./relay.ts";
import { ensureStream } from "./stream-setup.ts";

/** A replica relays its own writes at once. This is how soon it finds those of a replica that died. */
const RELAY_INTERVAL_MS = 500;
const ARCHIVE_INTERVAL_MS = 250;

/** The store's side of the log: the outbox into the stream, and the stream into the archive. */
export class LogKeeper {
  private attached: { bus: Bus; stream: EventStream; relay: Chore; archiver: Chore } | undefined;
  private readonly archiving = new Mutex();

  constructor(private readonly db: Database) {}

  /** Until a bus is attached, events wait in the outbox. */
  async attach(bus: Bus): Promise<void> {
    await ensureStream(bus, this.db);
    if (this.attached && !this.attached.bus.closed.aborted) return;
    const stream = new EventStream(bus);
    const common = { log: bus.log, signal: bus.closed };
    this.attached = {
      bus,
      stream,
      relay: new Chore({ ...common, name: "relaying the outbox", intervalMs: RELAY_INTERVAL_MS }, async () => {
        if (bus.connected) await relayOutbox(this.db, stream);
      }),
      archiver: new Chore({ ...common, name: "archiving the log", intervalMs: ARCHIVE_INTERVAL_MS }, () =>
        this.catchUp(),
      ),
    };
  }

  /** The events are published if and only if `tx` commits. */
  async announce(tx: Transaction, ...events: UnsentEvent[]): Promise<void> {
    const texts = events.map((event) => JSON.stringify(event));
    await tx.rows("insert into outbox (event) select unnest($1::text[])::json", [texts]);
    tx.afterCommit(() => this.attached?.relay.nudge());
  }

  /** Resolves once the archive, and all that is derived from it, covers every event stored before the call. */
  async catchUp(): Promise<void> {
    if (!this.attached?.bus.connected) return;
    const { stream } = this.attached;
    const target = (await stream.state()).last_seq;
    await this.archiving.runExclusive(() => archiveNewEvents(this.db, stream, target));
  }

  async close(): Promise<void> {
    if (!this.attached) return;
    const { bus, stream, relay, archiver } = this.attached;
    await Promise.all([relay.stop(), archiver.stop()]);
    if (!bus.connected) return;
    await relayOutbox(this.db, stream)
      .then(() => this.catchUp())
      .catch((error: unknown) => bus.log.warn({ err: error }, "left events for the next start to publish"));
  }
}
