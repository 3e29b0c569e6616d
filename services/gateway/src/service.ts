import { BashClient, defineService, Events, Roster, storeClient } from "@belay/bus";
import { z } from "zod";
import { Gateway } from "./gateway.ts";

export const gatewayService = defineService({
  name: "gateway",
  settings: z.object({
    BELAY_ADMIN_TOKEN: z
      .string("must be set to a long random secret")
      .min(16)
      .describe("The token that manages everything."),
    BELAY_HOST: z.string().default("127.0.0.1").describe("The address to listen on."),
    BELAY_PORT: z.coerce
      .number()
      .int()
      .min(0)
      .max(65535)
      .default(7400)
      .describe("The port to listen on; 0 for any free one."),
  }),

  async start({ bus, settings }) {
    const store = storeClient(bus);
    const events = new Events({ bus, store });
    const bash = new BashClient({ store, events });
    const gateway = new Gateway({
      store,
      events,
      bash,
      roster: new Roster(bus),
      adminToken: settings.BELAY_ADMIN_TOKEN,
    });
    const port = await gateway.listen(settings.BELAY_HOST, settings.BELAY_PORT);
    return { status: () => ({ load: gateway.load, details: { port } }), stop: () => gateway.close() };
  },
});
