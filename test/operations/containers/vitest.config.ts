import { defineConfig } from "vitest/config";
import { withServers } from "../../../vitest.config.ts";

process.env.BELAY_TEST_SERVERS = "containers";

/** Uses the engine in DOCKER_HOST, and the official images unless NODE_IMAGE, NATS_IMAGE and POSTGRES_IMAGE name others. */
export default defineConfig({
  test: {
    ...withServers,
    maxWorkers: 2,
    include: ["test/operations/containers/*.check.ts"],
    hookTimeout: 800_000,
    reporters: "verbose",
  },
});
