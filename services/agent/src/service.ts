import { BashClient, defineService, Events, storeClient } from "@belay/bus";
import { envVarForProvider, KNOWN_PROVIDERS } from "@belay/protocol";
import { z } from "zod";
import { Agent } from "./agent.ts";
import { providersWithKeys } from "./models/providers.ts";
import { toolSettings } from "./tools/toolbox.ts";

export const agentService = defineService({
  name: "agent",
  settings: z.object({
    BELAY_AGENT_SLOTS: z.coerce
      .number()
      .int()
      .positive()
      .default(512)
      .describe("Sessions that the replica runs at once."),
    ...toolSettings,
  }),

  async start({ bus, environment, settings: { BELAY_AGENT_SLOTS: slots } }) {
    const store = storeClient(bus);
    const events = new Events({ bus, store });
    const agent = new Agent({ store, events, bash: new BashClient({ store, events }), environment });
    const jobs = await agent.start({ slots });
    const providers = providersWithKeys(environment);
    const catalogue = KNOWN_PROVIDERS.map((id) => ({
      id,
      envVar: envVarForProvider(id),
      hasKey: providers.includes(id),
    }));
    const details = { providers, catalogue, keyVariables: [] };
    return {
      status: () => ({ load: jobs.load, capacity: slots, details }),
      stop: () => jobs.stop().finally(() => agent.close()),
    };
  },
});
