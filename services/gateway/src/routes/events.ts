import {
  BelayError,
  type BelayEvent,
  Cursor,
  channelOf,
  EventEnvelope,
  isEventType,
  type LogScope,
  PageRequest,
  validate,
} from "@belay/protocol";
import type { FastifyReply, FastifyRequest } from "fastify";
import { z } from "zod";
import { type App, CursorText, type Layers, PAGE_BYTES, SessionParams, WorkspaceParams } from "../app.ts";
import type { Caller } from "../auth.ts";
import { viewEvent } from "../event-view.ts";
import { sendEventStream } from "../sse.ts";

/** A list ends its page after passing over this many events, however few it could show. */
const SCANNED_EVENTS = 50_000;

const EventQuery = z.object({
  after: z
    .union([z.literal("latest"), CursorText], "must be an event's cursor, or `latest`")
    .default(0)
    .describe("A cursor, or `latest` for only what is new."),
  limit: PageRequest.shape.limit,
  types: z
    .union([z.string(), z.array(z.string())])
    .optional()
    .describe("Event types, separated by commas."),
});

export const PublicEvent = EventEnvelope.omit({ abridged: true });
const EventList = z.object({
  data: z.array(PublicEvent),
  next: Cursor.nullable(),
  cursor: Cursor.describe("How far the log was read. On the last page too, it is the `after` to come back with."),
});

const described = {
  description:
    "A list, oldest first. With `Accept: text/event-stream`, a stream that replays and then stays live; `Last-Event-ID` resumes it.",
  querystring: EventQuery,
  response: {
    200: { content: { "application/json": { schema: EventList }, "text/event-stream": { schema: z.string() } } },
  },
};

export function eventRoutes(app: App, layers: Layers): void {
  const { store, events } = layers;

  /** `locate` checks that the caller may read, and says what. */
  async function serve(
    request: FastifyRequest & { query: z.output<typeof EventQuery> },
    reply: FastifyReply,
    locate: () => Promise<LogScope>,
  ): Promise<z.infer<typeof EventList> | undefined> {
    const { caller, query, headers } = request;
    const types = typesFor(caller, query.types);
    const scope = await locate();
    const after = query.after === "latest" ? await events.latestCursor() : query.after;
    const show = async (event: BelayEvent): Promise<BelayEvent | undefined> =>
      !types || types.includes(event.type) ? viewEvent(store, caller, event) : undefined;

    if (request.method !== "GET" || !headers.accept?.includes("text/event-stream"))
      return query.after === "latest"
        ? { data: [], next: null, cursor: after }
        : list(events.replay({ ...scope, ...onlyChannelOf(types) }, after), show, after, query.limit);
    const resumed = validate(CursorText, headers["last-event-id"] || after, "Last-Event-ID");
    await sendEventStream(reply, layers, {
      scope,
      recheck: () => Promise.all([request.reauthenticate(), locate()]),
      async *events(signal) {
        for await (const event of events.follow(scope, resumed, signal)) {
          const shown = await show(event);
          if (shown) yield shown;
          if (isLastOf(scope, event)) return;
        }
      },
    });
    return undefined;
  }

  app.get(
    "/v1/sessions/:sessionId/events",
    {
      config: { audience: "session" },
      schema: { summary: "Read a session's events", params: SessionParams, ...described },
    },
    (request, reply) =>
      serve(request, reply, async () => {
        const { actor } = request.caller;
        const { id: sessionId, workspaceId } = await store.getSession({ ...request.params, actor });
        if (actor) await store.getWorkspace({ workspaceId, actor });
        return { workspaceId, sessionId };
      }),
  );

  app.get(
    "/v1/workspaces/:workspaceId/events",
    {
      config: { audience: "actor" },
      schema: { summary: "Read a workspace's events", params: WorkspaceParams, ...described },
    },
    (request, reply) =>
      serve(request, reply, async () => ({
        workspaceId: (await store.getWorkspace({ ...request.params, actor: request.caller.actor })).id,
      })),
  );

  app.get(
    "/v1/events",
    { config: { audience: "subscriber" }, schema: { summary: "Read every event", ...described } },
    (request, reply) => serve(request, reply, async () => ({})),
  );
}

async function list(
  source: AsyncIterable<BelayEvent>,
  show: (event: BelayEvent) => Promise<BelayEvent | undefined>,
  after: number,
  limit: number,
): Promise<z.infer<typeof EventList>> {
  const data: BelayEvent[] = [];
  let [cursor, scanned, bytes] = [after, 0, 0];
  for await (const event of source) {
    const shown = await show(event);
    const isFull = data.length === limit || bytes > PAGE_BYTES;
    if ((shown && isFull) || ++scanned > SCANNED_EVENTS) return { data, next: cursor, cursor };
    cursor = event.cursor;
    if (!shown) continue;
    data.push(shown);
    bytes += JSON.stringify(shown).length;
  }
  return { data, next: null, cursor };
}

/** The types that were asked for and that the caller may have. Undefined means all. */
function typesFor({ subscriber }: Caller, given: string | string[] = []): string[] | undefined {
  const allowed: string[] | undefined = subscriber?.types ?? undefined;
  const types = String(given)
    .split(/[\s,]+/)
    .filter(Boolean);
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
