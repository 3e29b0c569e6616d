import {
  BelayError,
  type BelayEvent,
  Cursor,
  isEventType,
  type LogScope,
  PageRequest,
  validate,
} from "@belay/protocol";
import type { FastifyReply, FastifyRequest } from "fastify";
import { z } from "zod";
import { type App, type Layers, SessionParams, WorkspaceParams } from "../app.ts";
import { viewEvent } from "../event-view.ts";
import { sendEventStream } from "../sse.ts";

const CursorText = z.coerce.number<number>("must be an event's cursor").pipe(Cursor);

const EventQuery = z.object({
  after: CursorText.default(0),
  limit: PageRequest.shape.limit,
  types: z.string().optional().describe("Event types, separated by commas."),
});

export function eventRoutes(app: App, { store, events, closing }: Layers): void {
  /** `locate` checks that the caller may read, and says what. */
  async function serve(
    request: FastifyRequest & { query: z.output<typeof EventQuery> },
    reply: FastifyReply,
    locate: () => Promise<LogScope>,
  ): Promise<unknown> {
    const { limit, types } = request.query;
    const wanted = typesIn(types);
    const scope = await locate();
    const visible = async function* (source: AsyncIterable<BelayEvent>): AsyncGenerator<BelayEvent> {
      for await (const event of source) {
        const shown = wanted(event) && (await viewEvent(store, request.caller, event));
        if (shown) yield shown;
      }
    };

    if (request.headers.accept?.includes("text/event-stream")) {
      const after = validate(CursorText, request.headers["last-event-id"] ?? request.query.after, "Last-Event-ID");
      const recheck = async (): Promise<unknown> => (await request.reauthenticate()).actor && locate();
      return sendEventStream(reply, {
        closing,
        recheck,
        events: (signal) => visible(events.follow(scope, after, signal)),
      });
    }
    const data: BelayEvent[] = [];
    for await (const event of visible(events.replay(scope, request.query.after))) {
      if (data.length === limit) return { data, next: data.at(-1)?.cursor };
      data.push(event);
    }
    return { data, next: null };
  }

  app.get(
    "/v1/sessions/:sessionId/events",
    {
      config: { audience: "session" },
      schema: { summary: "A session's events", params: SessionParams, querystring: EventQuery },
    },
    (request, reply) =>
      serve(request, reply, async () => {
        const { actor } = request.caller;
        const { id: sessionId, workspaceId } = await store.getSession({ ...request.params, actor });
        await store.getWorkspace({ workspaceId, actor });
        return { workspaceId, sessionId };
      }),
  );

  app.get(
    "/v1/workspaces/:workspaceId/events",
    {
      config: { audience: "actor" },
      schema: { summary: "A workspace's events", params: WorkspaceParams, querystring: EventQuery },
    },
    (request, reply) =>
      serve(request, reply, async () => ({
        workspaceId: (await store.getWorkspace({ ...request.params, actor: request.caller.actor })).id,
      })),
  );

  app.get("/v1/events", { schema: { summary: "Every event", querystring: EventQuery } }, (request, reply) =>
    serve(request, reply, async () => ({})),
  );
}

function typesIn(list: string | undefined): (event: BelayEvent) => boolean {
  const types = (list ?? "").split(/[\s,]+/).filter(Boolean);
  const unknown = types.find((type) => !isEventType(type));
  if (unknown) throw new BelayError("invalid_request", `types: there is no event type ${unknown}`);
  return (event) => types.length === 0 || types.includes(event.type);
}
