import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished, vi } from "vitest";
import { cacheDirectory } from "../../infra/src/setup/programs.ts";
import { MALLOC_SETTINGS } from "./processes.ts";
import { scratchDirectory } from "./scratch.ts";
import { conveniences } from "./stack.ts";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BELAY = join(ROOT, "dist/bin/belay.js");

/** Nothing of the host's but where programs are. */
export const CLEAN_ENVIRONMENT = {
  PATH: process.env.PATH,
  XDG_CACHE_HOME: dirname(cacheDirectory()),
  BELAY_SANDBOX: "bubblewrap",
  ...MALLOC_SETTINGS,
};

/** Starts the built command. It is stopped when the test ends, or when `atEnd` says, if it is still running. */
export function startBelay(
  args,
  { env = {}, cwd = scratchDirectory(), program = BELAY, atEnd = onTestFinished, input = "" } = {},
) {
  const child = spawn(process.execPath, [program, ...args], {
    cwd,
    env: { ...CLEAN_ENVIRONMENT, XDG_STATE_HOME: scratchDirectory(), ...env },
  });
  child.stdin.on("error", () => {}).end(input);
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"])
    child[stream].setEncoding("utf8").on("data", (text) => (output[stream] += text));
  const ended = once(child, "close").then(([code]) => ({ code, ...output }));
  const stop = (signal = "SIGTERM") => {
    child.kill(signal);
    return ended;
  };
  atEnd(() => stop());
  return { child, output, ended, stop };
}

/** Runs the built command to its end. */
export function belay(args, options) {
  return startBelay(args, options).ended;
}

/** `belay up`, as separate processes, once it is ready. */
export async function up({ data = scratchDirectory(), args = [], ...options } = {}) {
  const running = startBelay(["up", "--port", "0", "--data", data, ...args], options);
  await vi.waitUntil(() => running.child.exitCode !== null || running.output.stdout.includes("ready"), {
    timeout: 120_000,
  });
  if (!existsSync(join(data, "connection.json"))) throw new Error(running.output.stderr);
  const { url, token } = JSON.parse(readFileSync(join(data, "connection.json"), "utf8"));
  return { ...running, ...conveniences(url, token), data, token };
}
