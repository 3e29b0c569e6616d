import { availableParallelism } from "node:os";
import { basename } from "node:path";
import { defaultExclude, defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** No servers and no build. */
const UNIT = [
  "{services,shared,infra}/**/*.test.ts",
  "test/agent/{endpoints,scripted-model,streams}.test.ts",
  "test/integrations/event-catalogue.test.ts",
];

/** These need `dist`, Docker or a browser. Every other file in test/ runs from source, in the project `stack`. */
const SYSTEM = [
  "test/{chat,console,faults,releases}/**/*.test.ts",
  "test/e2e/!(malformed).test.ts",
  "test/{adapter,gateway}/browser.test.ts",
  "test/agent/crashes.test.ts",
  "test/integrations/{billing,daily-commands,examples,product-commands,subscriber-isolation,subscribers,tenant-commands}.test.ts",
  "test/operations/{backup,blobs,containers,hosts,observing,readiness}.test.ts",
  "test/sandbox/{connectors,docker,fleet,ordinary-user}.test.ts",
];

const PACKAGE = ["test/e2e/package.test.ts"];

/** The slowest first, and those that mostly wait apart from each other, so that the processors have work meanwhile. */
const SLOW = [
  ...["containers", "faults", "console", "runs", "docker", "archives", "large-inputs", "blobs", "product", "crashes"],
  ...["access", "fleet", "grants", "backup", "clone", "streams", "fidelity", "journal", "erasure", "coding", "billing"],
  ...["managed-agents", "chat", "trim", "room", "stored", "daily-commands", "run", "feeds"],
  ...["main-job", "load", "local-directory", "subscribers", "bubblewrap", "live", "product-commands", "ordinary-user"],
  ...["readiness", "examples", "local-stack", "surface", "setup-cache", "history"],
];
/** A process is kept only while the next file is of the same project. */
const ORDER = ["package", "unit", "system", "stack"];

/** Without earlier timings vitest starts with the largest files, and small, slow ones would finish alone. */
class SlowestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const byProject = ({ project }: TestSpecification): number => ORDER.indexOf(project.name);
    const byTime = ({ moduleId }: TestSpecification): number => {
      const place = SLOW.indexOf(basename(moduleId, ".test.ts"));
      return place < 0 ? SLOW.length : place;
    };
    return (await super.sort(files)).toSorted((a, b) => byProject(a) - byProject(b) || byTime(a) - byTime(b));
  }
}

/** Asked for together, the three run as `system`, so that each process loads and warms up the services once. */
const together = ["unit", "stack", "system"].every((name) => process.argv.includes(name));
/** These use the engine in DOCKER_HOST, so they run only when they are named. In this file, they share the cache of modules. */
const inContainers = process.argv.includes("--project=containers");
if (inContainers) process.env.BELAY_TEST_SERVERS = "containers";
const CONTAINERS = { name: "containers", include: ["test/operations/containers/*.check.ts"], hookTimeout: 800_000 };
const EVERY = ["test/**/*.test.ts", ...UNIT];
const ELSEWHERE = [...defaultExclude, ...PACKAGE];

/** The suite is bound by the processors. Each of these spends memory, or a moment's delay, to save their time. */
const THRIFT = {
  execArgv: [
    // Optimise only the hottest code, and compile nothing twice.
    ...["--interrupt-budget=400000", "--no-flush-bytecode"],
    ...["--max-semi-space-size=48", "--heap-growing-percent=150", "--single-threaded-gc", "--use-largepages=silent"],
  ],
  env: {
    // With one heap of large pages, Node starts and forks sooner.
    GLIBC_TUNABLES: ["hugetlb=1", "arena_max=1", `top_pad=${2 ** 25}`, `mmap_threshold=${2 ** 25}`]
      .map((setting) => `glibc.malloc.${setting}`)
      .join(":"),
    // With one thread, Go does not spin on a second core.
    ...{ GOMAXPROCS: "1", GOGC: "400" },
    // A test's page is closed before optimising its code would pay.
    BELAY_TEST_CHROMIUM_FLAG: "--js-flags=--no-turbofan --no-maglev --single-threaded-gc",
  },
};

const common = {
  // Files take turns in a few processes: loading the services costs ten times as much as starting them again.
  isolate: false,
  experimental: { fsModuleCache: true },
  ...THRIFT,
  // Time-outs only catch a hang. Speed is measured by the benchmarks.
  testTimeout: 120_000,
  hookTimeout: 180_000,
  expect: { poll: { timeout: 60_000, interval: 50 } },
};

export const withServers = {
  ...common,
  globalSetup: "test/support/global-setup.ts",
  setupFiles: "test/support/file-setup.ts",
};

export default defineConfig({
  test: {
    // One more than the cores, because a test that kills a service waits for its successor.
    maxWorkers: Math.min(availableParallelism() + 1, 4),
    sequence: { sequencer: SlowestFirst },
    projects: [
      ...(together
        ? []
        : [
            { test: { ...common, name: "unit", include: UNIT } },
            { test: { ...withServers, name: "stack", include: EVERY, exclude: [...ELSEWHERE, ...UNIT, ...SYSTEM] } },
          ]),
      { test: { ...withServers, name: "system", include: together ? EVERY : SYSTEM, exclude: ELSEWHERE } },
      { test: { ...withServers, name: "package", include: PACKAGE } },
      ...(inContainers ? [{ test: { ...withServers, ...CONTAINERS } }] : []),
    ],
  },
});
