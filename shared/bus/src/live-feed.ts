import { Chore } from "@belay/chores";
import { isCopy, type LogScope, placeOf, type StoredEvent, subjects } from "@belay/protocol";
import type { Msg } from "@nats-io/transport-node";
import type { Bus } from "./bus.ts";
import type { EventStream } from "./stream.ts";

const CHECK_INTERVAL_MS = 2000;

export interface Listener {
  scope: LogScope;
  onEvent(event: StoredEvent, bytes: number): void;
  /** Events may have been missed, so the listener must read the log from its own cursor. */
  onGap(): void;
}

/**
 * Hands each newly stored event to the listeners in this process, from one core subscription.
 * That subscription takes the whole log, because only an unbroken run of sequence numbers proves that nothing was lost.
 */
export class LiveFeed {
  /** By session id, else by workspace id, else under `*`. */
  private readonly listeners = new Map<string, Set<Listener>>();
  private started: Promise<void> | undefined;
  private seen = 0;

  constructor(
    private readonly bus: Bus,
    private readonly stream: EventStream,
  ) {}

  /** Once this resolves, the listener gets every later event, or is told of a gap. Returns how to leave. */
  async listen(listener: Listener): Promise<() => void> {
    this.started ??= this.start().catch((error: unknown) => {
      this.started = undefined;
      throw error;
    });
    await this.started;
    const key = listener.scope.sessionId ?? listener.scope.workspaceId ?? "*";
    const group = this.listeners.get(key) ?? new Set();
    this.listeners.set(key, group.add(listener));
    return () => {
      if (group.delete(listener) && group.size === 0) this.listeners.delete(key);
    };
  }

  private async start(): Promise<void> {
    await this.stream.created();
    this.seen = (await this.stream.state()).last_seq;
    this.bus.connection.subscribe(`${subjects.live}.>`, {
      callback: (error, message) => {
        if (!error) this.receive(message);
      },
    });
    const options = { name: "checking the live feed", intervalMs: CHECK_INTERVAL_MS, log: this.bus.log };
    const check = new Chore({ ...options, signal: this.bus.closed }, () => this.checkForLostTail());
    this.bus.on("reconnect", () => check.nudge());
  }

  private receive(message: Msg): void {
    const cursor = Number(message.headers?.get("Nats-Sequence"));
    if (!(cursor > this.seen)) return;
    if (cursor > this.seen + 1) this.reportGap();
    this.seen = cursor;
    if (isCopy(message.subject)) return;
    const { workspaceId, sessionId, channel } = placeOf(message.subject);
    const interested = [sessionId ?? "_", workspaceId, "*"]
      .flatMap((key) => [...(this.listeners.get(key) ?? [])])
      .filter(
        ({ scope }) => (scope.channel ?? channel) === channel && (scope.workspaceId ?? workspaceId) === workspaceId,
      )
      .filter(({ scope }) => scope.sessionId === undefined || scope.sessionId === sessionId);
    const event =
      interested.length > 0 && this.stream.decode({ subject: message.subject, seq: cursor, data: message.data });
    if (event) for (const listener of interested) listener.onEvent(event, message.data.length);
  }

  /** A lost event shows as a gap only when another follows it. */
  private async checkForLostTail(): Promise<void> {
    if (!this.bus.connected) return;
    const stored = (await this.stream.state()).last_seq;
    if (stored <= this.seen) return;
    await this.bus.connection.flush();
    if (stored <= this.seen) return;
    this.seen = stored;
    this.reportGap();
  }

  private reportGap(): void {
    for (const group of this.listeners.values()) for (const listener of group) listener.onGap();
  }
}
