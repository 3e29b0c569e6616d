import { z } from "zod";
import { BelayError } from "../errors.ts";
import { repeatable } from "../operation.ts";
import type { Channel } from "../subjects.ts";
import { Cursor, Id, Nothing, newId, Time } from "../values.ts";
import { executionEvents } from "./execution-events.ts";
import { runEvents } from "./run-events.ts";
import { sandboxEvents } from "./sandbox-events.ts";
import { teamEvents } from "./team-events.ts";
import { workspaceEvents } from "./workspace-events.ts";

/** The one stored vocabulary. Within a `v`, types and fields are only ever added. */
export const eventCatalogue = { ...runEvents, ...executionEvents, ...workspaceEvents, ...sandboxEvents, ...teamEvents };

export type EventType = keyof typeof eventCatalogue;
export type EventData<T extends EventType> = z.output<(typeof eventCatalogue)[T]["data"]>;

export const EventEnvelope = z.object({
  v: z.literal(1),
  cursor: Cursor,
  id: Id,
  type: z.string(),
  time: Time,
  workspaceId: Id,
  tenantId: z.string().nullable(),
  sessionId: Id.nullable(),
  runId: Id.nullable(),
  actor: z.string().nullable(),
  data: z.record(z.string(), z.unknown()),
  /** On the stream only: `data` was too large for one message and holds just its short fields. The store has the rest. */
  abridged: z.literal(true).optional(),
});
export type EventEnvelope = z.infer<typeof EventEnvelope>;

/** An event with the channel of the subject that it was stored under. That channel, not its type, decides who sees it. */
export const StoredEvent = EventEnvelope.extend({ channel: z.string() });
export type StoredEvent = z.infer<typeof StoredEvent>;

/** An event before the stream has given it a cursor. */
export type UnsentEvent = Omit<EventEnvelope, "cursor">;

export type BelayEvent<T extends EventType = EventType> = {
  [K in T]: Omit<EventEnvelope, "type" | "data" | "abridged"> & { type: K; data: EventData<K> };
}[T];

/** An event as the log's readers get it. Its type, and the values of its enums, may be those of a later release. */
export type LoggedEvent = BelayEvent & Pick<StoredEvent, "channel">;

/** Whom and what an event concerns. */
export interface Origin {
  workspaceId: string;
  tenantId: string | null;
  sessionId?: string | null;
  runId?: string | null;
  actor?: string | null;
}

export function newEvent<T extends EventType>(origin: Origin, type: T, data: EventData<T>): UnsentEvent {
  const { workspaceId, tenantId, sessionId = null, runId = null, actor = null } = origin;
  const time = new Date().toISOString();
  return { v: 1, id: newId("ev"), type, time, workspaceId, tenantId, sessionId, runId, actor, data };
}

export function isEventType(type: string): type is EventType {
  return Object.hasOwn(eventCatalogue, type);
}

/** Where an event is written. A reader goes by the event's `channel`. */
export function channelOf(type: string): Channel {
  if (!isEventType(type)) throw new BelayError("invalid_request", `there is no event type ${type}`);
  return eventCatalogue[type].channel;
}

export const logOperations = {
  /** Archived events with `after < cursor < before`, in order. */
  readArchive: repeatable(
    "store.log.read",
    z.object({
      workspaceId: Id.optional(),
      sessionId: Id.nullish(),
      channel: z.string().optional(),
      after: Cursor,
      before: Cursor.optional(),
      limit: z.number().int().positive(),
    }),
    z.array(StoredEvent),
  ),
  putEventData: repeatable(
    "store.log.put",
    z.object({ eventId: Id, workspaceId: Id, sessionId: Id.nullable(), data: EventEnvelope.shape.data }),
    Nothing,
  ),
  /** Null once the event's workspace has been erased. */
  getEventData: repeatable("store.log.get", z.object({ eventId: Id }), EventEnvelope.shape.data.nullable()),
  /** Resolves if Postgres answers. */
  checkStore: repeatable("store.check", Nothing, Nothing),
};
