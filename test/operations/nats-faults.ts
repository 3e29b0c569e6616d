import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { connectBus, EventStream } from "@belay/bus";
import { createLogger } from "@belay/telemetry";
import { expect, onTestFinished } from "vitest";
import { sql } from "../support/scratch.ts";

/** A connection of the test's own, and the stream as NATS has it. */
export async function watchStream({ nats }) {
  const bus = await connectBus({ servers: nats.url, log: createLogger("test", "silent") });
  onTestFinished(() => bus.close());
  return { bus, stream: new EventStream(bus) };
}

export async function untilArchived(stack, stream) {
  const { last_seq } = await stream.state();
  const archived = async () => Number((await sql(stack.databaseUrl, "select archived from log_state"))[0].archived);
  await expect.poll(archived).toBeGreaterThanOrEqual(last_seq);
}

/** Kills NATS with its data gone. Its supervisor starts it again, empty. */
export function loseVolume({ nats }) {
  const { pid } = nats.daemon;
  process.kill(pid, "SIGSTOP");
  for (const entry of readdirSync(nats.directory, { withFileTypes: true }))
    if (entry.isDirectory()) rmSync(join(nats.directory, entry.name), { recursive: true });
  process.kill(pid, "SIGKILL");
}

export function stopAll(stack, name) {
  return Promise.all(stack.running.filter((each) => each.name === name).map((each) => each.stop()));
}

/** A gate that a scripted model, or a test, waits at. */
export function gate() {
  let open: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { opened, open };
}
