import {
  BelayError,
  type BelayEvent,
  channelOf,
  hasCode,
  isEventType,
  type LoggedEvent,
  type LogScope,
} from "@belay/protocol";
import type { Caller } from "./caller.ts";
import { viewEvent } from "./event-view.ts";
import { PAGE_BYTES, type Scope } from "./scope.ts";

/** A list ends its page after passing over this many events, however few it could show. */
const SCANNED_EVENTS = 50_000;

export interface EventPage {
  data: BelayEvent[];
  next: number | null;
  cursor: number;
}

/** A part of the log, as one caller may see it. */
export class EventFeed {
  private constructor(
    private readonly scope: Scope,
    private readonly types: string[] | undefined,
    private readonly part: LogScope,
    private readonly find: () => Promise<LogScope>,
  ) {}

  /** `find` says which part, and throws once that is gone or closed to the caller. No `types` means all. */
  static async open(scope: Scope, types: string[], find: () => Promise<LogScope>): Promise<EventFeed> {
    return new EventFeed(scope, typesFor(scope.caller, types), await find(), find);
  }

  latestCursor(): Promise<number> {
    return this.scope.events.latestCursor();
  }

  async list(after: number, limit: number): Promise<EventPage> {
    const data: BelayEvent[] = [];
    let [cursor, scanned, bytes] = [after, 0, 0];
    for await (const event of this.scope.events.replay({ ...this.part, ...onlyChannelOf(this.types) }, after)) {
      const shown = await this.show(event);
      const isFull = data.length === limit || bytes > PAGE_BYTES;
      if ((shown && isFull) || ++scanned > SCANNED_EVENTS) return { data, next: cursor, cursor };
      cursor = event.cursor;
      if (!shown) continue;
      data.push(shown);
      bytes += JSON.stringify(shown).length;
    }
    return { data, next: null, cursor };
  }

  /** Replays, then stays live until `ending` aborts. This aborts it too, once the caller may no longer read. */
  async follow(after: number, ending: AbortController): Promise<AsyncIterable<BelayEvent>> {
    const { caller, streams } = this.scope;
    const end = (): void => ending.abort();
    const recheck = (): Promise<unknown> => Promise.all([caller.verify?.(), this.find()]);
    let verdict: Promise<unknown> | undefined;
    const doubt = (): void => {
      verdict = Promise.all([verdict, recheck().catch(end)]).then(() => undefined);
    };
    const poll = (): unknown =>
      recheck().catch((error: unknown) => hasCode(error, "unavailable", "overloaded") || end());
    await streams.add({ caller, scope: this.part, doubt, poll, end }, ending.signal);
    // A revocation between the request's own check and this point would have gone unheard.
    if (caller.id) doubt();
    return this.live(after, ending.signal, () => verdict);
  }

  private async *live(after: number, signal: AbortSignal, verdict: () => unknown): AsyncGenerator<BelayEvent> {
    for await (const event of this.scope.events.follow(this.part, after, signal)) {
      const shown = await this.show(event);
      await verdict();
      if (signal.aborted) return;
      if (shown) yield shown;
      if (isLastOf(this.part, event)) return;
    }
  }

  private async show(event: LoggedEvent): Promise<BelayEvent | undefined> {
    const { store, caller } = this.scope;
    return !this.types || this.types.includes(event.type) ? viewEvent(store, caller, event) : undefined;
  }
}

/** The types that were asked for and that the caller may have. Undefined means all. */
function typesFor({ subscriber }: Caller, types: string[]): string[] | undefined {
  const allowed: string[] | undefined = subscriber?.types ?? undefined;
  for (const type of types) {
    if (!isEventType(type)) throw new BelayError("invalid_request", `types: there is no event type ${type}`);
    if (allowed && !allowed.includes(type))
      throw new BelayError("forbidden", `types: subscriber ${subscriber?.name} is not subscribed to ${type}`);
  }
  return types.length > 0 ? types : allowed;
}

/** Spares reading the channels that cannot match. */
function onlyChannelOf(types: string[] = []): LogScope {
  const [channel, ...others] = new Set(types.map(channelOf));
  return others.length === 0 ? { channel } : {};
}

function isLastOf({ workspaceId, sessionId }: LogScope, { type }: BelayEvent): boolean {
  return sessionId ? type === "session.deleted" : workspaceId !== undefined && type === "workspace.deleted";
}
