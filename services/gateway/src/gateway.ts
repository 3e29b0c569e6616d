import { setMaxListeners } from "node:events";
import type { AddressInfo } from "node:net";
import { BelayError, newId, validate } from "@belay/protocol";
import swagger from "@fastify/swagger";
import { type FastifyBaseLogger, fastify, LogController } from "fastify";
import { jsonSchemaTransform, type ZodTypeProvider } from "fastify-type-provider-zod";
import type { z } from "zod";
import type { App, Layers } from "./app.ts";
import { authenticator } from "./auth.ts";
import { sendError } from "./errors.ts";
import { agentRoutes } from "./routes/agents.ts";
import { approvalRoutes } from "./routes/approvals.ts";
import { connectorRoutes } from "./routes/connectors.ts";
import { consoleRoutes } from "./routes/console.ts";
import { draftRoutes } from "./routes/drafts.ts";
import { eventRoutes } from "./routes/events.ts";
import { executionRoutes } from "./routes/executions.ts";
import { fileRoutes } from "./routes/files.ts";
import { healthRoutes } from "./routes/health.ts";
import { historyRoutes } from "./routes/history.ts";
import { runRoutes } from "./routes/runs.ts";
import { sessionRoutes } from "./routes/sessions.ts";
import { subscriberRoutes } from "./routes/subscribers.ts";
import { teamRoutes } from "./routes/team.ts";
import { tokenRoutes } from "./routes/tokens.ts";
import { workspaceRoutes } from "./routes/workspaces.ts";

const JSON_BODY_BYTES = 1024 * 1024;
/** How long uploads and downloads may go on once the gateway is closing. */
const CLOSE_GRACE_MS = 5000;

const routeGroups: ((app: App, layers: Layers) => void)[] = [
  healthRoutes,
  tokenRoutes,
  workspaceRoutes,
  fileRoutes,
  historyRoutes,
  agentRoutes,
  sessionRoutes,
  executionRoutes,
  approvalRoutes,
  eventRoutes,
  runRoutes,
  draftRoutes,
  consoleRoutes,
  subscriberRoutes,
  connectorRoutes,
  teamRoutes,
];

export interface GatewayOptions extends Omit<Layers, "closing"> {
  adminToken: string;
}

/** The HTTP API. It keeps no state, so any replica can answer any request. */
export class Gateway {
  private readonly app: App;
  private readonly closing = new AbortController();
  private requests = 0;

  constructor({ adminToken, ...layers }: GatewayOptions) {
    setMaxListeners(0, this.closing.signal);
    const app = fastify({
      loggerInstance: layers.events.bus.log as FastifyBaseLogger,
      logController: new LogController({ disableRequestLogging: true }),
      genReqId: () => newId("req"),
      bodyLimit: JSON_BODY_BYTES,
      frameworkErrors: sendError,
    }).withTypeProvider<ZodTypeProvider>();
    app.setValidatorCompiler<z.ZodType>(({ schema, httpPart = "request" }) => (data) => {
      try {
        return { value: validate(schema, data, httpPart) };
      } catch (error) {
        return { error: error as Error };
      }
    });
    app.setSerializerCompiler(() => JSON.stringify);
    app.setErrorHandler(sendError);
    app.setNotFoundHandler(({ method, url }) => {
      throw new BelayError(
        "not_found",
        `there is no route ${method} ${url.split("?")[0]}; /openapi.json lists them all`,
      );
    });
    app.addHook("onRequest", async (_request, { raw }) => {
      this.requests++;
      raw.once("close", () => this.requests--);
    });
    app.addHook("onRequest", authenticator(layers.store, adminToken));
    app.register(swagger, { openapi: { info: { title: "Belay", version: "1" } }, transform: jsonSchemaTransform });
    app.get("/openapi.json", { config: { audience: "anyone" } }, async () => app.swagger());
    for (const routes of routeGroups)
      app.register(async (scope) => routes(scope, { ...layers, closing: this.closing.signal }));
    this.app = app;
  }

  get load(): number {
    return this.requests;
  }

  /** Resolves to the port, which matters when 0 asked for any free one. */
  async listen(host: string, port: number): Promise<number> {
    await this.app.listen({ host, port }).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "EADDRINUSE") throw error;
      throw new BelayError("conflict", `port ${port} is in use; stop what is using it, or choose another`);
    });
    return (this.app.server.address() as AddressInfo).port;
  }

  async close(): Promise<void> {
    this.closing.abort();
    // A connection that is kept alive, or that has yet to send a request, would otherwise hold the server open.
    const deadline = Date.now() + CLOSE_GRACE_MS;
    const sweep = setInterval(() => {
      if (this.requests === 0 || Date.now() > deadline) this.app.server.closeAllConnections();
    }, 25);
    await this.app.close().finally(() => clearInterval(sweep));
  }
}
