import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { afterAll, expect, test } from "vitest";
import { BELAY, belay, CLEAN_ENVIRONMENT } from "../support/cli.ts";
import { startModel } from "../support/scripted-model.ts";
import { useStack } from "../support/stack.ts";
import { environmentOf, succeed } from "./support.ts";

const model = await startModel();
afterAll(model.close);
const stack = useStack(() => model.environment);
const run = (...args) => succeed(stack, ...args);
const json = async (...args) => JSON.parse(await run(...args, "--json"));

function withInput(input, program, ...args) {
  const running = promisify(execFile)(program, args, { env: { ...CLEAN_ENVIRONMENT, ...environmentOf(stack) } });
  running.child.stdin.end(input);
  return running.catch((error) => error);
}

test("a tenant is given limits, a key and tokens, and is erased", async () => {
  const set = ["tenants", "set", "acme"];
  await run(...set, "--budget", "$49.50", "--max-runs", "3", "--max-storage", "1.5 GiB", "--no-platform-keys");
  const limits = { monthlyBudgetUsd: 49.5, maxRuns: null, maxStorageBytes: 1.5 * 2 ** 30, platformKeys: false };
  expect(await json(...set, "--max-runs", "None")).toMatchObject(limits);
  expect((await belay([...set, "--max-storage", "5 bags"])).stderr).toContain("such as 500MB");
  await withInput("\uFEFFsk-of-acme\r\n", process.execPath, BELAY, "tenants", "set-key", "acme", "anthropic");
  const workspaceId = await stack.workspace({ tenantId: "acme", files: { "/a": "x".repeat(1500) } });
  const session = await stack.session(workspaceId, { metadata: { ticket: "a=b" } });
  await Promise.all([session.run("Hi"), stack.session(workspaceId)]);
  expect(model.calls.at(-1).key).toBe("sk-of-acme");
  expect(await run("tenants", "list")).toMatch(/acme +\$0\.000\d of \$49\.50 +1\.5 kB of 1\.6 GB +- +- +anthropic/);
  expect(await json("sessions", "list", "--tenant", "acme", "--metadata", "ticket=a=b")).toMatchObject([
    { id: session.id },
  ]);

  await Promise.all([
    run("tokens", "create", "--tenant", "acme"),
    run("tokens", "create", "ann", "--tenant", "acme", "--can", "messages, uploads"),
  ]);
  const tokens = await run("tokens", "list", "--tenant", "acme");
  expect(tokens).toMatch(/read,messages,uploads .* ann \(in acme\)/);
  expect(tokens).toContain("the admin (in acme)");
  await run("tenants", "delete", "acme");
  expect((await stack.admin.tenants.list()).data).toEqual([]);
});

test("on a terminal, a workspace is erased only if the person agrees", async () => {
  await stack.workspace({ name: "doomed" });
  const answer = (typed) =>
    withInput(typed, "script", "-qec", `'${process.execPath}' '${BELAY}' workspaces delete doomed`, "/dev/null");
  expect(await answer("\n")).toMatchObject({ code: 1, stdout: expect.stringContaining("nothing was erased") });
  expect((await stack.admin.workspaces.list()).data).toHaveLength(1);
  expect((await answer("y\n")).stdout).toContain("Erased ws_");
  expect((await stack.admin.workspaces.list()).data).toEqual([]);
});
