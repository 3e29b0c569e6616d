import { BelayError, newId } from "@belay/protocol";
import { z } from "zod";
import { type App, type Holding, SessionParams as params } from "../http/app.ts";

const config = { action: "openShell", derivesIds: true } as const;
const url = "/v1/sessions/:sessionId/mcp";

export function mcpRoutes(app: App, holding: Holding): void {
  app.post(
    url,
    {
      config,
      schema: {
        summary: "Use the session's bash tool over MCP",
        description: "The Model Context Protocol's streamable HTTP transport, with one tool: `bash`.",
        params,
        body: z.unknown().describe("A JSON-RPC message."),
        produces: ["text/event-stream"],
      },
    },
    async (request, reply) => {
      const session = await request.api.openShell(request.params);
      // Loading the SDK would slow every start of the gateway.
      const { serveMcp } = await import("./mcp-server.ts");
      if (!request.headers["mcp-session-id"]) reply.header("mcp-session-id", newId("mcp"));
      return serveMcp(request, reply, session.id, holding);
    },
  );

  // The transport's way to say that there is no stream to listen to, and no state to end.
  for (const [method, action] of [
    ["GET", "getSession"],
    ["DELETE", "openShell"],
  ] as const)
    app.route({
      method,
      url,
      config: { action },
      schema: { hide: true, params },
      async handler(request, reply) {
        await request.api[action](request.params);
        const error = new BelayError("invalid_request", "send MCP messages with POST");
        return reply.status(405).header("allow", "POST").send({ error });
      },
    });
}
