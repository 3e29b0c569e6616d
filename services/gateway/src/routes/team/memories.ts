import { Actor, BelayError, Id, Memory, MemoryQuery, NewMemory, newId, pageOf } from "@belay/protocol";
import { type App, type Layers, WorkspaceParams as params } from "../../app.ts";
import type { Caller } from "../../auth.ts";
import { idFor } from "../../idempotency.ts";

const config = { audience: "actor" } as const;
const whose = { actor: Actor.optional().describe("Whose memory, when the admin is asking.") };

function ownerFor(caller: Caller, named: string | undefined): string | undefined {
  if (caller.actor && named && named !== caller.actor)
    throw new BelayError("forbidden", `this token reaches the memory of ${caller.actor} only`);
  return caller.actor ?? named;
}

export function memoryRoutes(app: App, { store }: Layers): void {
  app.post(
    "/v1/workspaces/:workspaceId/memories",
    { config, schema: { summary: "Save a memory", params, body: NewMemory.extend(whose), response: { 201: Memory } } },
    async (request, reply) => {
      const { params, body, caller } = request;
      const actor = ownerFor(caller, body.actor);
      if (!actor) throw new BelayError("invalid_request", "actor: the admin must say whose memory this is");
      return reply
        .status(201)
        .send(await store.saveMemory({ ...params, ...body, actor, effectId: idFor(request, "fx") }));
    },
  );

  app.get(
    "/v1/workspaces/:workspaceId/memories",
    {
      config,
      schema: {
        summary: "List memories, newest first, or search them",
        params,
        querystring: MemoryQuery.extend(whose),
        response: { 200: pageOf(Memory) },
      },
    },
    ({ params, query, caller }) => store.listMemories({ ...params, ...query, actor: ownerFor(caller, query.actor) }),
  );

  app.delete(
    "/v1/workspaces/:workspaceId/memories/:memoryId",
    { config, schema: { summary: "Erase a memory", params: params.extend({ memoryId: Id }) } },
    async ({ params, caller }, reply) => {
      await store.forgetMemory({ ...params, actor: caller.actor, effectId: newId("fx") });
      return reply.status(204).send();
    },
  );
}
