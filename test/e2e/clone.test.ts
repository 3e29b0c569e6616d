import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { CLEAN_ENVIRONMENT, ROOT } from "../support/cli.ts";
import { scratchDirectory } from "../support/scratch.ts";

/** A built clone whose files all have new times. It borrows this one's packages. */
function builtClone() {
  const cwd = scratchDirectory();
  const parts = /^(belay|dist|infra|services|shared|package\.json|pnpm-.*|tsconfig.*)$/;
  for (const name of readdirSync(ROOT).filter((each) => parts.test(each)))
    cpSync(join(ROOT, name), join(cwd, name), { recursive: true, verbatimSymlinks: true });
  symlinkSync(join(ROOT, "node_modules"), join(cwd, "node_modules"));
  const env = { ...CLEAN_ENVIRONMENT, npm_config_cache: scratchDirectory(), npm_config_offline: "true" };
  return {
    cwd,
    env,
    run: (command) => promisify(execFile)("sh", ["-c", command], { cwd, env }),
    /** Changes whenever the command is written anew. */
    built: () => statSync(join(cwd, "dist/bin/belay.js")).mtimeMs,
  };
}

test("no command rebuilds what is current; a changed source is built, and a running stack keeps its own files", async () => {
  const { cwd, env, run, built } = builtClone();
  const first = built();
  const stack = spawn("npm", ["start", "--", "--port", "0"], { cwd, env, stdio: "ignore" });
  const ended = once(stack, "close");
  onTestFinished(() => stack.kill() && ended);
  const connection = join(cwd, ".belay/connection.json");
  await expect.poll(() => existsSync(connection) || stack.exitCode !== null).toBe(true);
  const { url } = JSON.parse(readFileSync(connection, "utf8"));

  appendFileSync(join(cwd, "shared/client/src/client.test.ts"), "// A test is not a source.\n");
  await run("./belay workspaces list && npx belay workspaces list && npm run build");
  expect(built()).toBe(first);

  appendFileSync(join(cwd, "services/console/src/index.html"), "<!-- changed -->");
  const together = await Promise.all([run("./belay workspaces list"), run("sh infra/scripts/build.sh")]);
  expect(together.filter(({ stderr }) => stderr.includes("Building"))).toHaveLength(1);
  expect(readFileSync(join(cwd, "dist/console/index.html"), "utf8")).toContain("<!-- changed -->");
  expect(await (await fetch(url)).text()).toBe(readFileSync(join(ROOT, "dist/console/index.html"), "utf8"));
  // The stack's copy and the last command's.
  expect(readdirSync(join(cwd, ".builds"))).toHaveLength(2);
}, 300_000);

test("a build that fails says why, leaves the last one, and is tried again", async () => {
  const { cwd, run, built } = builtClone();
  const first = built();
  appendFileSync(join(cwd, "infra/src/belay.ts"), 'import "./missing.ts";');

  for (const command of ["npm run build", "./belay --version"])
    await expect(run(command)).rejects.toThrow("missing.ts");

  expect(built()).toBe(first);
  expect(readdirSync(join(cwd, ".builds"))).toEqual([]);
});

test("the flags with which npm prepares a git URL do not reach pnpm", async () => {
  const { cwd, run } = builtClone();
  rmSync(join(cwd, "node_modules"));
  const npx = "printf '#!/bin/sh\\nenv' >npx && chmod +x npx && mkdir node_modules";
  const flags = "npm_config_force=true npm_config_global=true npm_config_registry=kept";

  const { stderr } = await run(`${npx} && PATH=$PWD:$PATH ${flags} sh infra/scripts/install.sh`);

  expect(stderr).toContain("npm_config_registry=kept");
  expect(stderr).not.toMatch(/npm_config_(force|global)/);
});
