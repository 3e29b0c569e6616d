import { BashClient, defineService, Events, storeClient } from "@belay/bus";
import { z } from "zod";
import { Agent } from "./agent.ts";
import { providersWithKeys } from "./models/providers.ts";

export const agentService = defineService({
  name: "agent",
  settings: z.object({
    BELAY_AGENT_SLOTS: z.coerce
      .number()
      .int()
      .positive()
      .default(512)
      .describe("Sessions that the replica runs at once."),
  }),

  async start({ bus, environment, settings: { BELAY_AGENT_SLOTS: slots } }) {
    const store = storeClient(bus);
    const events = new Events({ bus, store });
    const jobs = await new Agent({ store, events, bash: new BashClient({ store, events }), environment }).start({
      slots,
    });
    const details = { providers: providersWithKeys(environment) };
    return { status: () => ({ load: jobs.load, capacity: slots, details }), stop: () => jobs.stop() };
  },
});
