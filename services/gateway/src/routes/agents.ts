import { AgentPatch, agentConfigSchema, Name, PageRequest, pageOf } from "@belay/protocol";
import { z } from "zod";
import type { App, Layers } from "../app.ts";

const params = z.object({ agentId: Name });

export function agentRoutes(app: App, { store }: Layers): void {
  app.post(
    "/v1/agents",
    {
      schema: {
        summary: "Create an agent; defaults fill what is left out",
        body: AgentPatch,
        response: { 201: agentConfigSchema },
      },
    },
    async (request, reply) => reply.status(201).send(await store.createAgent(request.body)),
  );

  app.get(
    "/v1/agents",
    { schema: { summary: "List agents", querystring: PageRequest, response: { 200: pageOf(agentConfigSchema) } } },
    (request) => store.listAgents(request.query),
  );

  app.get(
    "/v1/agents/:agentId",
    { schema: { summary: "Get an agent", params, response: { 200: agentConfigSchema } } },
    (request) => store.getAgent(request.params),
  );

  app.patch(
    "/v1/agents/:agentId",
    { schema: { summary: "Change an agent", params, body: AgentPatch, response: { 200: agentConfigSchema } } },
    (request) => store.updateAgent({ ...request.params, patch: request.body }),
  );

  app.delete("/v1/agents/:agentId", { schema: { summary: "Delete an agent", params } }, async (request, reply) => {
    await store.deleteAgent(request.params);
    return reply.status(204).send();
  });
}
