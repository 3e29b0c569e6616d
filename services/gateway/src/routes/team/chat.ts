import { NewPost, PageRequest, Post, pageOf } from "@belay/protocol";
import { type App, type Layers, WorkspaceParams as params } from "../../app.ts";
import { idFor } from "../../idempotency.ts";

const config = { audience: "actor" } as const;

export function chatRoutes(app: App, { store }: Layers): void {
  app.post(
    "/v1/workspaces/:workspaceId/chat",
    { config, schema: { summary: "Write in the team chat", params, body: NewPost, response: { 201: Post } } },
    async (request, reply) => {
      const effect = { ...request.params, actor: request.caller.actor, effectId: idFor(request, "fx") };
      return reply.status(201).send(await store.createPost({ ...effect, ...request.body }));
    },
  );

  app.get(
    "/v1/workspaces/:workspaceId/chat",
    {
      config,
      schema: {
        summary: "Read the team chat, newest first",
        params,
        querystring: PageRequest,
        response: { 200: pageOf(Post) },
      },
    },
    ({ params, query, caller }) => store.listPosts({ ...params, ...query, actor: caller.actor }),
  );
}
