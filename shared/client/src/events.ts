import { BelayError, type BelayEvent, type EventType } from "@belay/protocol";
import { EventSourceParserStream } from "eventsource-parser/stream";
import { type Http, route } from "./http.ts";

const RECONNECT_MS = 250;

/** A session's events, else a workspace's, else all of them. */
export interface EventFilter {
  sessionId?: string;
  workspaceId?: string;
  types?: EventType[];
  /** A cursor. */
  after?: number;
}

export class EventLog {
  constructor(private readonly http: Http) {}

  list({
    sessionId,
    workspaceId,
    ...query
  }: EventFilter & { limit?: number } = {}): Promise<{ data: BelayEvent[]; next: number | null }> {
    return this.http.json("GET", eventRoute({ sessionId, workspaceId }), { query });
  }

  /** Replays, then stays live. A dropped connection is resumed by cursor, so every event comes once and in order. */
  async *follow({
    signal,
    after = 0,
    types,
    ...scope
  }: EventFilter & { signal?: AbortSignal } = {}): AsyncGenerator<BelayEvent> {
    while (!signal?.aborted) {
      try {
        const headers = { accept: "text/event-stream" };
        const { body } = await this.http.send("GET", eventRoute(scope), { query: { after, types }, headers, signal });
        for await (const { data } of body
          ?.pipeThrough(new TextDecoderStream())
          .pipeThrough(new EventSourceParserStream()) ?? []) {
          const event: BelayEvent = JSON.parse(data);
          after = event.cursor;
          yield event;
        }
      } catch (error) {
        if (error instanceof BelayError && error.code !== "unavailable") throw error;
      }
      await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
    }
  }
}

export function eventRoute({ sessionId, workspaceId }: EventFilter): string {
  if (sessionId) return route`/v1/sessions/${sessionId}/events`;
  return workspaceId ? route`/v1/workspaces/${workspaceId}/events` : "/v1/events";
}
