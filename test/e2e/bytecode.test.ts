import { join } from "node:path";
import { expect, test } from "vitest";
import { belay } from "../support/cli.ts";
import { scratchDirectory } from "../support/scratch.ts";

// V8 turns bytecode down in silence, and the command then only starts later.
const PROBE = `
  const vm = require("node:vm");
  vm.Script = class extends vm.Script {
    constructor(code, options) {
      super(code, options);
      if (!options?.filename?.endsWith("command.js")) return;
      console.error(JSON.stringify({ bytes: options.cachedData?.length, rejected: this.cachedDataRejected }));
    }
  };`;

test("every command starts from bytecode, and one that only calls a gateway from less of it", async () => {
  const env = { NODE_OPTIONS: `--require "${join(scratchDirectory({ "probe.cjs": PROBE }), "probe.cjs")}"` };
  const startOf = async (command) => JSON.parse((await belay([command, "--help"], { env })).stderr);

  const [client, service] = await Promise.all(["workspaces", "serve"].map(startOf));

  expect([client.rejected, service.rejected]).toEqual([false, false]);
  expect(client.bytes).toBeLessThan(service.bytes);
});
