import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{services,shared,infra,test}/**/*.test.ts"],
    globalSetup: "test/support/global-setup.ts",
    // Time-outs only catch a hang. Speed is measured by the benchmarks.
    testTimeout: 120_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 60_000, interval: 25 } },
    maxWorkers: 3,
  },
});
