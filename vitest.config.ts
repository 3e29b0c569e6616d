import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

const SLOWEST = /\/(containers|docker|faults)\.test\.ts$/;

/** Without earlier timings vitest starts with the largest files, and these small, slow ones would finish alone. */
class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isSlow = ({ moduleId }: TestSpecification): number => Number(SLOWEST.test(moduleId));
    return (await super.sort(files)).toSorted((one, other) => isSlow(other) - isSlow(one));
  }
}

export default defineConfig({
  test: {
    include: ["{services,shared,infra,test}/**/*.test.ts"],
    globalSetup: "test/support/global-setup.ts",
    // Time-outs only catch a hang. Speed is measured by the benchmarks.
    testTimeout: 120_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 60_000, interval: 25 } },
    maxWorkers: 3,
    sequence: { sequencer: SlowestFirst },
  },
});
