import {
  AgentPatch,
  agentConfigSchema,
  BelayError,
  Budget,
  ENV_VAR_RULE,
  ModelAccess,
  NATIVE_PROVIDER_ENV_VARS,
  Name,
  PageRequest,
  Provider,
  pageOf,
} from "@belay/protocol";
import { z } from "zod";
import type { App, Layers } from "../app.ts";

const params = z.object({ agentId: Name });

export function agentRoutes(app: App, { store, roster }: Layers): void {
  /** Only the agent service has the operator's keys and settings. */
  const modelAccess = async (): Promise<ModelAccess> => {
    const [access] = (await roster.instances("agent")).flatMap(
      ({ details }) => ModelAccess.safeParse(details).data ?? [],
    );
    if (!access) throw new BelayError("unavailable", "the agent service does not answer; check that it is running");
    return access;
  };
  const checked = async (patch: AgentPatch): Promise<AgentPatch> => {
    const { envVar } = patch;
    if (!envVar || NATIVE_PROVIDER_ENV_VARS.includes(envVar) || (await modelAccess()).keyVariables.includes(envVar))
      return patch;
    throw new BelayError("invalid_request", `envVar: ${ENV_VAR_RULE}`);
  };

  app.get(
    "/v1/providers",
    {
      config: { audience: "actor" },
      schema: { summary: "List model providers, and whether each has a key", response: { 200: pageOf(Provider) } },
    },
    async () => ({ data: (await modelAccess()).catalogue, next: null }),
  );

  app.post(
    "/v1/agents",
    {
      schema: {
        summary: "Create an agent; defaults fill what is left out",
        body: AgentPatch,
        response: { 201: agentConfigSchema },
      },
    },
    async (request, reply) => reply.status(201).send(await store.createAgent(await checked(request.body))),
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

  app.get(
    "/v1/agents/:agentId/budget",
    { schema: { summary: "An agent's budget, and all that it has spent", params, response: { 200: Budget } } },
    (request) => store.getBudget(request.params),
  );

  app.patch(
    "/v1/agents/:agentId",
    { schema: { summary: "Change an agent", params, body: AgentPatch, response: { 200: agentConfigSchema } } },
    async (request) => store.updateAgent({ ...request.params, patch: await checked(request.body) }),
  );

  app.delete("/v1/agents/:agentId", { schema: { summary: "Delete an agent", params } }, async (request, reply) => {
    await store.deleteAgent(request.params);
    return reply.status(204).send();
  });
}
