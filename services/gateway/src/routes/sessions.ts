import {
  BelayError,
  Cursor,
  Id,
  Message,
  ModelChoice,
  messagesOf,
  NewMessage,
  NewSession,
  Nothing,
  PageRequest,
  pageOf,
  Session,
  SessionQuery,
} from "@belay/protocol";
import { z } from "zod";
import { type App, CursorText, type Layers, PAGE_BYTES, SessionParams as params } from "../app.ts";
import { idFor } from "../idempotency.ts";

const config = { audience: "session" } as const;
const Transcript = z.object({
  data: z.array(Message),
  next: Cursor.nullable(),
  cursor: Cursor.describe("Follow the session's events after this to keep the transcript current."),
});
const TranscriptQuery = z.object({
  after: CursorText.default(0),
  limit: PageRequest.shape.limit.unwrap().optional().describe("Messages that were read together stay on one page."),
});

export function sessionRoutes(app: App, { store, bash, events }: Layers): void {
  app.post(
    "/v1/sessions",
    {
      config: { audience: "actor" },
      schema: { summary: "Open a session", body: NewSession.partial({ actor: true }), response: { 201: Session } },
    },
    async ({ body, caller }, reply) => {
      const actor = body.actor ?? caller.actor;
      if (!actor) throw new BelayError("invalid_request", "actor: the admin must say whose session this is");
      if (caller.actor && actor !== caller.actor)
        throw new BelayError("forbidden", `this token opens sessions for ${caller.actor} only`);
      return reply.status(201).send(await store.createSession({ ...body, actor }));
    },
  );

  app.get(
    "/v1/sessions",
    {
      config: { audience: "actor" },
      schema: { summary: "List sessions, newest first", querystring: SessionQuery, response: { 200: pageOf(Session) } },
    },
    ({ query, caller }) => store.listSessions({ ...query, actor: caller.actor ?? query.actor }),
  );

  app.get(
    "/v1/sessions/:sessionId",
    { config, schema: { summary: "Get a session", params, response: { 200: Session } } },
    (request) => store.getSession({ ...request.params, actor: request.caller.actor }),
  );

  app.delete(
    "/v1/sessions/:sessionId",
    { config: { audience: "actor" }, schema: { summary: "Delete an idle session", params } },
    async (request, reply) => {
      await store.deleteSession({ ...request.params, actor: request.caller.actor });
      return reply.status(204).send();
    },
  );

  app.post(
    "/v1/sessions/:sessionId/messages",
    {
      config: { ...config, derivesIds: true },
      schema: {
        summary: "Start a run, or steer the one in progress",
        params,
        body: NewMessage,
        response: { 202: z.object({ messageId: Id }) },
      },
    },
    async (request, reply) => {
      const message = {
        ...request.params,
        ...request.body,
        actor: request.caller.actor,
        messageId: idFor(request, "msg"),
      };
      return reply.status(202).send(await store.postMessage(message));
    },
  );

  app.get(
    "/v1/sessions/:sessionId/messages",
    {
      config,
      schema: { summary: "Read the transcript", params, querystring: TranscriptQuery, response: { 200: Transcript } },
    },
    async (request) => {
      const { id: sessionId, workspaceId } = await store.getSession({ ...request.params, actor: request.caller.actor });
      const { after, limit = Number.POSITIVE_INFINITY } = request.query;
      const data: Message[] = [];
      let [cursor, bytes] = [after, 0];
      for await (const event of events.replay({ workspaceId, sessionId, channel: "run" }, after)) {
        // Only the first event can be the inherited conversation: a later one is the relay repeating itself.
        const messages = event.type === "session.forked" && cursor > 0 ? [] : messagesOf(event);
        if (messages.length > 0 && (data.length >= limit || bytes > PAGE_BYTES)) return { data, next: cursor, cursor };
        data.push(...messages);
        bytes += JSON.stringify(messages).length;
        cursor = event.cursor;
      }
      return { data, next: null, cursor };
    },
  );

  app.post(
    "/v1/sessions/:sessionId/abort",
    { config, schema: { summary: "End the run and its command", params, response: { 202: Nothing } } },
    async (request, reply) => {
      const { executionIds } = await store.abortRun({ ...request.params, actor: request.caller.actor });
      for (const executionId of executionIds) await bash.cancel({ executionId });
      return reply.status(202).send({});
    },
  );

  app.put(
    "/v1/sessions/:sessionId/model",
    {
      config,
      schema: {
        summary: "Use another model from the next turn",
        params,
        body: ModelChoice,
        response: { 202: Nothing },
      },
    },
    async (request, reply) =>
      reply.status(202).send(await store.setModel({ ...request.params, ...request.body, actor: request.caller.actor })),
  );
}
