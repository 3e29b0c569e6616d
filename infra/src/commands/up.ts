import { BelayClient } from "@belay/client";
import type { Command } from "commander";
import { aborted, interruption } from "../signals.ts";
import { DataDirectory, DEFAULT_DATA } from "../stack/data-directory.ts";
import { startLocalStack } from "../stack/local-stack.ts";
import { integerBetween, sandboxOption } from "./options.ts";

interface UpOptions {
  port: number;
  data: string;
  sandbox: string;
  workers: number;
}

export function upCommand(program: Command): void {
  program
    .command("up")
    .description("start NATS, Postgres and the five services, and keep them running")
    .option("--port <port>", "the gateway's port; 0 takes a free one", integerBetween(0, 65535), 7400)
    .option("--data <dir>", "where everything is stored", DEFAULT_DATA)
    .addOption(sandboxOption())
    .option("--workers <count>", "sandbox workers", integerBetween(1, 64), 1)
    .action(up);
}

async function up(options: UpOptions): Promise<void> {
  const signal = interruption();
  const data = new DataDirectory(options.data);
  const stack = await startLocalStack({ ...options, data, signal, environment: process.env, say: console.error });
  try {
    const { data: instances } = await new BelayClient(stack.connection).services();
    const engine = instances.find(({ name }) => name === "sandbox")?.details?.engine;
    const belay = process.env.npm_lifecycle_event === "start" ? "./belay" : "belay";
    const where = options.data === DEFAULT_DATA ? "" : ` --data ${options.data}`;
    console.log(`Belay is ready at ${stack.connection.url} (${(performance.now() / 1000).toFixed(1)} s), with ${engine} sandboxes.
Console: ${stack.connection.url}/#token=${stack.connection.token}
The admin's token is in ${data.file("connection.json")}. Ctrl-C stops everything.

Try, in another terminal:
  ${belay} demo
  ${belay} exec "ls -l" --dir path/to/project${where}
  ${belay} run "Fix the failing test" --dir path/to/project${where}`);
    await aborted(signal);
    console.error("Stopping.");
  } finally {
    await stack.stop();
  }
}
