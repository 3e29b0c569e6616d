import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { withServers } from "../../vitest.config.ts";

export default defineConfig({
  root: fileURLToPath(new URL("../..", import.meta.url)),
  test: { ...withServers, include: ["test/live/*.live.ts"], testTimeout: 600_000, reporters: "verbose" },
});
