import { z } from "zod";
import { Assignment, Execution, Outcome } from "./executions.ts";
import { type Api, repeatable } from "./operation.ts";
import { Id, Nothing } from "./values.ts";

export const RunResult = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("ran"), worker: Id, outcome: Outcome }),
  /** The worker that claimed the execution is gone, and the command's result with it. */
  z.object({ kind: z.literal("lost"), worker: Id }),
  /** Nothing was spawned, and trying again later may succeed. If `movable`, the worker holds nothing of the session's. */
  z.object({ kind: z.literal("deferred"), reason: z.string(), movable: z.boolean().optional() }),
  /** Nothing was spawned, because the sandbox cannot be built. */
  z.object({ kind: z.literal("failed"), reason: z.string() }),
]);
export type RunResult = z.infer<typeof RunResult>;

/** What a worker announces in its instance's `details`, beside its engine. */
export const WorkerDetails = z.object({
  sandboxes: z.number(),
  maxSandboxes: z.number(),
  /** Commands that wait here for a slot. */
  queued: z.number(),
  draining: z.boolean(),
  cacheBytes: z.number(),
});
export type WorkerDetails = z.infer<typeof WorkerDetails>;

/** Each worker serves these under its own boot id. */
export const sandboxOperations = {
  /** Hydrates, claims, runs and collects. The result is kept until it is settled, so a second call joins the first. */
  run: repeatable("sandbox.run", Assignment, RunResult),
  /** Tells the worker how an execution ended: it keeps the sandbox's changes, or rolls them back. */
  settle: repeatable("sandbox.settle", z.object({ worker: Id, execution: Execution }), Nothing),
  cancel: repeatable("sandbox.cancel", z.object({ worker: Id, executionId: Id }), Nothing),
};

/** Sandboxes as a layer: `NativeSandboxProvider` in process, `SandboxFleet` over the bus. */
export interface Sandboxes extends Omit<Api<typeof sandboxOperations>, "run"> {
  run(assignment: Assignment): Promise<RunResult>;
}
