import { z } from "zod";
import { Assignment, Execution, Outcome } from "./executions.ts";
import { type Api, repeatable } from "./operation.ts";
import { Id, Nothing } from "./values.ts";

export const RunResult = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("ran"), worker: Id, outcome: Outcome }),
  /** The worker that claimed the execution is gone, and the command's result with it. */
  z.object({ kind: z.literal("lost"), worker: Id }),
  /** Nothing was spawned, and trying again later may succeed. */
  z.object({ kind: z.literal("deferred"), reason: z.string() }),
  /** Nothing was spawned, because the sandbox cannot be built. */
  z.object({ kind: z.literal("failed"), reason: z.string() }),
]);
export type RunResult = z.infer<typeof RunResult>;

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
