import type { Events } from "@belay/bus";
import type { BelayEvent, LogScope, Session } from "@belay/protocol";
import type { SessionState } from "./state.ts";

/** A session's inbox, kept current while its actor works, so that an abort never waits in a queue. */
export class Inbox {
  private received: BelayEvent[] = [];
  private readonly closing = new AbortController();
  private abort = new AbortController();

  private constructor(private readonly state: SessionState) {}

  static async open(events: Events, session: Session, state: SessionState): Promise<Inbox> {
    const inbox = new Inbox(state);
    const scope: LogScope = { workspaceId: session.workspaceId, sessionId: session.id, channel: "inbox" };
    for await (const event of events.replay(scope, state.inboxCursor)) inbox.receive(event);
    const follow = async (after: number): Promise<void> => {
      for await (const event of events.follow(scope, after, inbox.closing.signal)) inbox.receive(event);
    };
    follow(inbox.received.at(-1)?.cursor ?? state.inboxCursor).catch((error: unknown) =>
      events.bus.log.warn({ err: error }, "stopped following an inbox; its jobs will bring the rest"),
    );
    return inbox;
  }

  get unread(): BelayEvent[] {
    this.received = this.received.filter((event) => event.cursor > this.state.inboxCursor);
    return this.received;
  }

  /** Aborted while an abort request is unread. */
  abortSignal(): AbortSignal {
    if (this.abort.signal.aborted && !this.unread.some(this.isNewAbort)) this.abort = new AbortController();
    return this.abort.signal;
  }

  close(): void {
    this.closing.abort();
  }

  private receive(event: BelayEvent): void {
    this.received.push(event);
    if (this.isNewAbort(event)) this.abort.abort();
  }

  private readonly isNewAbort = ({ type, id }: BelayEvent): boolean =>
    type === "abort.requested" && !this.state.readEventIds.has(id);
}
