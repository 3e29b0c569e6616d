import { inject, vi } from "vitest";
import { startBelay } from "../support/cli.ts";
import { scratchDirectory } from "../support/scratch.ts";

/** A worker in a process of its own, which knows only the address of NATS. It is stopped when the test ends. */
export async function startWorker(stack, settings = {}) {
  const { BELAY_NATS_URL } = stack.settings;
  const env = {
    BELAY_NATS_URL,
    BELAY_BUBBLEWRAP: inject("bubblewrap"),
    BELAY_SANDBOX_ROOT: scratchDirectory(),
    ...settings,
  };
  const worker = startBelay(["serve", "sandbox"], { env });
  const announced = async () => {
    if (worker.child.exitCode !== null) throw new Error(worker.output.stderr);
    return (await stack.admin.services()).data.find(({ pid }) => pid === worker.child.pid);
  };
  const { id } = await vi.waitUntil(announced, { timeout: 60_000 });
  return { ...worker, id, root: env.BELAY_SANDBOX_ROOT };
}
