import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { BROKEN_PROJECT, MENDING } from "../support/broken-project.ts";
import { belay, startBelay } from "../support/cli.ts";
import { descendantsOf, isAlive } from "../support/processes.ts";
import { scratchDirectory } from "../support/scratch.ts";
import { startModel } from "../support/scripted-model.ts";

/** Only Groq has a key, so `run` must choose it. */
async function withModel(script) {
  const { environment, close } = await startModel(script);
  onTestFinished(close);
  const { GROQ_API_KEY, GROQ_BASE_URL } = environment;
  return { cwd: scratchDirectory(BROKEN_PROJECT), env: { GROQ_API_KEY, GROQ_BASE_URL } };
}

test("run shows commands, commits and text as they happen, then the diff and the cost, and applies the change", async () => {
  const options = await withModel(MENDING);
  const { code, stdout } = await belay(["run", "Fix the test.", "--apply"], options);
  expect(stdout).toMatch(
    /\$ .*sorts as numbers.*\ncommit \w+: 0 added, 1 modified.*The test passes now\..*\n\+.*a - b.*Cost \$0\.0/s,
  );
  expect(code).toBe(0);
  expect(readFileSync(join(options.cwd, "median.js"), "utf8")).toContain("a - b");
});

test("Ctrl-C aborts the run and its command, and leaves no process and no file", async () => {
  const { cwd, env } = await withModel([{ bash: "echo began | tr b B; sleep 600" }]);
  const TMPDIR = scratchDirectory();
  const running = startBelay(["run", "Wait."], { cwd, env: { ...env, TMPDIR } });
  await expect.poll(() => running.output.stdout).toContain("Began");
  const processes = descendantsOf(running.child.pid);
  expect(processes.length).toBeGreaterThan(7);
  expect(await running.stop("SIGINT")).toMatchObject({
    code: 130,
    stdout: expect.stringContaining("The run ended: aborted"),
  });
  expect([processes.filter(isAlive), readdirSync(TMPDIR).filter((name) => name.startsWith("belay"))]).toEqual([[], []]);
});
