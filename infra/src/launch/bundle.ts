import type { Script } from "node:vm";
import type * as Command from "../belay.ts";

// An import would load all that these modules export, such as the streams of `fs`.
const { existsSync, readFileSync } = process.getBuiltinModule("node:fs");
const { createRequire } = process.getBuiltinModule("node:module");
const vm = process.getBuiltinModule("node:vm");

/** The command and its libraries, in ASCII, as one function of `require`, `module` and `bundleUrl`. */
export const BUNDLE = "command.js";

/** How much of the bundle is compiled ahead. The services are over half of it, and most commands only call a gateway. */
export type Extent = "command" | "services";

/** V8's bytecode for the bundle. Under another Node, or other V8 flags, the bundle is compiled at each start instead. */
export function bytecodeOf(extent: Extent): string {
  return `${extent}-${process.version}-${process.arch}.bytecode`;
}

/** Runs the bundle as a script, because Node 20 cannot load a module from bytecode. */
export function loadBundle(directory: URL, extent: Extent): { command: typeof Command; script: Script } {
  const [bundle, bytecode] = [new URL(BUNDLE, directory), new URL(bytecodeOf(extent), directory)];
  const script = new vm.Script(readFileSync(bundle, "latin1"), {
    // Not the whole path: bytecode keeps the name that it was built under.
    filename: `dist/bin/${BUNDLE}`,
    cachedData: existsSync(bytecode) ? readFileSync(bytecode) : undefined,
  });
  const module = { exports: {} as typeof Command };
  script.runInThisContext()(createRequire(bundle), module, bundle.href);
  return { command: module.exports, script };
}
