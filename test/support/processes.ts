import { readdirSync, readFileSync } from "node:fs";

/** The live processes below `pid`. */
export function descendantsOf(pid) {
  const parents = readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .map((name) => [Number(name), statOf(name)?.parent]);
  const below = (parent) => parents.flatMap(([child, its]) => (its === parent ? [child, ...below(child)] : []));
  return below(pid);
}

export function isAlive(pid) {
  return ![undefined, "Z"].includes(statOf(pid)?.state);
}

function statOf(pid) {
  try {
    const [state, parent] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1).split(" ");
    return { state, parent: Number(parent) };
  } catch {
    return undefined;
  }
}

// vitest.config.ts sets these, so a benchmark's processes keep the defaults.
export const MALLOC_SETTINGS = { GLIBC_TUNABLES: process.env.GLIBC_TUNABLES };
export const GO_SETTINGS = { GOMAXPROCS: process.env.GOMAXPROCS, GOGC: process.env.GOGC };
export const CHROMIUM_SETTINGS = process.env.BELAY_TEST_CHROMIUM_FLAG ? [process.env.BELAY_TEST_CHROMIUM_FLAG] : [];
