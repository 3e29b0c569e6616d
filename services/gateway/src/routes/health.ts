import { Instance, pageOf } from "@belay/protocol";
import { METRICS_CONTENT_TYPE } from "@belay/telemetry";
import type { App } from "../http/app.ts";
import { forward } from "../http/forward.ts";

export function healthRoutes(app: App): void {
  app.get(
    "/healthz",
    { config: { action: "page" }, schema: { summary: "Check that the process is alive" } },
    async () => ({ ok: true }),
  );

  app.get(
    "/readyz",
    { config: { action: "checkReady" }, schema: { summary: "Check that NATS, Postgres and all five services answer" } },
    ({ api }) => api.checkReady({}),
  );

  app.get(
    "/metrics",
    {
      config: { action: "readMetrics" },
      schema: { summary: "Read the Prometheus metrics of every live instance", produces: ["text/plain"] },
    },
    async ({ api }, reply) => reply.type(METRICS_CONTENT_TYPE).send(await api.readMetrics({})),
  );

  app.get(
    "/v1/services",
    forward("listServices", {
      summary: "List the live instances of every service",
      response: { 200: pageOf(Instance) },
    }),
  );
}
