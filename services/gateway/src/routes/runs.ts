import { ForkPoint, pageOf, Session, Spend, SpendQuery } from "@belay/protocol";
import { type App, type Layers, SessionParams } from "../app.ts";

const config = { audience: "actor" } as const;

export function runRoutes(app: App, { store, events, closing }: Layers): void {
  app.post(
    "/v1/sessions/:sessionId/fork",
    {
      config,
      schema: {
        summary: "Open a draft with this session's conversation and files as they were at a cursor",
        params: SessionParams,
        body: ForkPoint.nullish(),
        response: { 201: Session },
      },
    },
    async ({ params, body, caller }, reply) => {
      const fork = await store.forkSession({ ...params, ...body, actor: caller.actor });
      // Its transcript is read from the log, so the answer waits until the log has it.
      const scope = { workspaceId: fork.workspaceId, sessionId: fork.id, channel: "run" } as const;
      for await (const _ of events.follow(scope, 0, closing)) break;
      return reply.status(201).send(fork);
    },
  );

  app.get(
    "/v1/spend",
    {
      config,
      schema: {
        summary: "What model calls cost, in all or by group and interval; an actor sees its own",
        querystring: SpendQuery,
        response: { 200: pageOf(Spend) },
      },
    },
    ({ query, caller }) => store.listSpend({ ...query, actor: caller.actor ?? query.actor }),
  );
}
