import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineService, Events, Server, storeClient } from "@belay/bus";
import { implement, sandboxOperations } from "@belay/protocol";
import { z } from "zod";
import { NativeSandboxProvider } from "./provider.ts";

export const sandboxService = defineService({
  name: "sandbox",
  settings: z.object({
    BELAY_SANDBOX: z
      .enum(["auto", "docker", "bubblewrap"])
      .default("auto")
      .describe("The engine that isolates commands."),
    BELAY_SANDBOX_ROOT: z
      .string()
      .default(join(tmpdir(), `belay-sandboxes-${process.getuid?.()}`))
      .describe("A directory for the sandboxes' files."),
    BELAY_SANDBOX_SLOTS: z.coerce
      .number()
      .int()
      .positive()
      .default(32)
      .describe("Commands that the worker runs at once."),
    BELAY_BUBBLEWRAP: z.string().default("bwrap").describe("The bubblewrap program."),
  }),

  async start({ bus, id, settings }) {
    const store = storeClient(bus);
    const provider = new NativeSandboxProvider({
      id,
      store,
      log: bus.log,
      root: settings.BELAY_SANDBOX_ROOT,
      engine: settings.BELAY_SANDBOX,
      slots: settings.BELAY_SANDBOX_SLOTS,
      bubblewrap: settings.BELAY_BUBBLEWRAP,
    });
    const engine = await provider.engine().catch(async (error: unknown) => {
      await provider.close();
      throw error;
    });
    provider.attach(new Events({ bus, store }));
    const api = implement(
      sandboxOperations,
      {
        run: (worker: NativeSandboxProvider, assignment) => worker.run(assignment),
        settle: (worker, request) => worker.settle(request),
        cancel: (worker, request) => worker.cancel(request),
      },
      async () => provider,
    );
    const server = new Server(bus, sandboxOperations, api, id);
    return {
      status: () => ({ load: provider.load, capacity: provider.slots, details: { engine: engine.name } }),
      async stop() {
        await provider.close();
        await server.stop();
      },
    };
  },
});
