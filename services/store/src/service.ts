import { defineService, Server } from "@belay/bus";
import { storeOperations } from "@belay/protocol";
import { z } from "zod";
import { PostgresWorkspaceStore } from "./store.ts";

export const storeService = defineService({
  name: "store",
  settings: z.object({
    BELAY_DATABASE_URL: z
      .string("must be set, such as postgres://user:password@localhost/belay")
      .describe("The address of Postgres, with its credentials."),
    BELAY_SECRET_KEY: z
      .string("must be set to a long random secret")
      .min(32)
      .describe("Encrypts stored credentials and signs calls to validators."),
  }),

  async start({ bus, settings }) {
    const store = new PostgresWorkspaceStore({
      databaseUrl: settings.BELAY_DATABASE_URL,
      secretKey: settings.BELAY_SECRET_KEY,
      log: bus.log,
    });
    await store.attach(bus).catch(async (error: unknown) => {
      await store.close();
      throw error;
    });
    const server = new Server(bus, storeOperations, store);
    return {
      status: () => ({ load: server.load }),
      async stop() {
        await server.stop();
        await store.close();
      },
    };
  },
});
