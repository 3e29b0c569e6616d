import { BelayError, Instance, pageOf, ServiceName } from "@belay/protocol";
import type { App, Layers } from "../app.ts";

const config = { audience: "anyone" } as const;

export function healthRoutes(app: App, { store, events, roster }: Layers): void {
  app.get("/healthz", { config, schema: { summary: "The process is alive" } }, async () => ({ ok: true }));

  app.get("/readyz", { config, schema: { summary: "NATS, Postgres and all five services answer" } }, async () => {
    if (!events.bus.connected) throw new BelayError("unavailable", "NATS cannot be reached");
    const instances = await roster.instances();
    const missing = ServiceName.options.filter((name) => !instances.some((instance) => instance.name === name));
    if (missing.length > 0) throw new BelayError("unavailable", `waiting for ${missing.join(", ")}`);
    await store.checkStore({});
    return { ok: true };
  });

  app.get(
    "/v1/services",
    { schema: { summary: "The live instances of every service", response: { 200: pageOf(Instance) } } },
    async () => ({
      data: await roster.instances(),
      next: null,
    }),
  );
}
