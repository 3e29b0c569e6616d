import { BelayError, Instance, monitorOperations, pageOf, ServiceName, storeOperations } from "@belay/protocol";
import { checkBus, promptly } from "@belay/service";
import { METRICS_CONTENT_TYPE, renderMetrics } from "@belay/telemetry";
import type { App, Layers } from "../app.ts";

const config = { audience: "anyone" } as const;

export function healthRoutes(app: App, { events: { bus }, roster, closing }: Layers): void {
  const store = bus.client(storeOperations, { patienceMs: 0 });

  app.get("/healthz", { config, schema: { summary: "Check that the process is alive" } }, async () => ({ ok: true }));

  app.get(
    "/readyz",
    { config, schema: { summary: "Check that NATS, Postgres and all five services answer" } },
    async () => {
      if (closing.aborted) throw new BelayError("unavailable", "this gateway is stopping");
      await checkBus(bus);
      const instances = await roster.instances();
      const missing = ServiceName.options.filter((name) => !instances.some((instance) => instance.name === name));
      if (missing.length > 0) throw new BelayError("unavailable", `waiting for ${missing.join(", ")}`);
      await promptly("the store, or its Postgres,", store.checkStore({}));
      return { ok: true };
    },
  );

  app.get(
    "/metrics",
    { schema: { summary: "Read the Prometheus metrics of every live instance", produces: ["text/plain"] } },
    async (_, reply) => {
      const answers = await Promise.allSettled(
        (await roster.instances()).map(({ id }) =>
          promptly(id, bus.client(monitorOperations, { instance: id, patienceMs: 0 }).readMetrics({})),
        ),
      );
      const snapshots = answers.flatMap((answer) => (answer.status === "fulfilled" ? [answer.value] : []));
      return reply.type(METRICS_CONTENT_TYPE).send(await renderMetrics(snapshots));
    },
  );

  app.get(
    "/v1/services",
    { schema: { summary: "List the live instances of every service", response: { 200: pageOf(Instance) } } },
    async () => ({
      data: await roster.instances(),
      next: null,
    }),
  );
}
