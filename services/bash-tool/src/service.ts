import { defineService, Events, SandboxFleet, storeClient } from "@belay/bus";
import { z } from "zod";
import { BashTool } from "./bash-tool.ts";

export const bashToolService = defineService({
  name: "bash-tool",
  settings: z.object({
    BELAY_BASH_TOOL_SLOTS: z.coerce
      .number()
      .int()
      .positive()
      .default(512)
      .describe("Commands that the replica follows at once."),
  }),

  async start({ bus, settings: { BELAY_BASH_TOOL_SLOTS: slots } }) {
    const store = storeClient(bus);
    const bash = new BashTool({ store, sandbox: new SandboxFleet(bus), events: new Events({ bus, store }) });
    const jobs = await bash.start({ slots });
    return { status: () => ({ load: jobs.load, capacity: slots }), stop: () => jobs.stop() };
  },
});
