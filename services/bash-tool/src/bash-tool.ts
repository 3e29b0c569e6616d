import { cancelExecution, type Events, Jobs, pause } from "@belay/bus";
import {
  type Assignment,
  type Bash,
  BelayError,
  type Execution,
  type ExecutionRequest,
  hasCode,
  hasEnded,
  newId,
  Outcome,
  type RunResult,
  type Sandboxes,
  type Store,
} from "@belay/protocol";
import { judgeCommand } from "./approval-policy.ts";

const DEFAULT_SLOTS = 512;
const RETRY_MS = 25;
/** How long a command whose turn has come may wait for a worker. */
const MAX_WAIT_FOR_WORKER_MS = 10 * 60_000;
const INTERRUPTED =
  "The worker running this command was lost. The workspace is unchanged, and the command was not run again.";

export interface BashToolOptions {
  store: Store;
  /** A provider in this process has `attach`, and streams output once it is given the log. */
  sandbox: Sandboxes & { attach?(events: Events): void };
  events: Events;
}

/** Takes a command from its record to its commit. It keeps no state, so any replica can take over at any step. */
export class BashTool implements Bash {
  private readonly store: Store;
  private readonly sandbox: Sandboxes;
  private readonly events: Events;

  constructor(options: BashToolOptions) {
    for (const part of ["store", "sandbox", "events"] as const)
      if (!options?.[part])
        throw new BelayError("invalid_request", `BashTool: ${part} is missing. Pass { store, sandbox, events }`);
    [this.store, this.sandbox, this.events] = [options.store, options.sandbox, options.events];
    options.sandbox.attach?.(options.events);
  }

  async execute(request: ExecutionRequest, signal?: AbortSignal): Promise<Execution> {
    const { id } = await this.store.requestExecution({ ...request, executionId: request?.executionId ?? newId("ex") });
    for (;;) {
      const execution = await this.advance(id);
      if (isAtRest(execution) || signal?.aborted) return execution;
      await pause(RETRY_MS, signal);
    }
  }

  cancel(request: { executionId: string; actor?: string }): Promise<Execution> {
    return cancelExecution(this.store, request, (call) => this.sandbox.cancel(call));
  }

  /** Works on the commands that anyone requests through the store, until the result's `stop` is called. */
  start({ slots = DEFAULT_SLOTS }: { slots?: number } = {}): Promise<Pick<Jobs, "load" | "stop">> {
    return Jobs.start(this.events, {
      name: "bash-tool",
      channel: "request",
      slots,
      handle: async ({ data }, stopping) => {
        if (!("executionId" in data) || !data.executionId) return "done";
        try {
          const execution = await unless(stopping, this.advance(data.executionId));
          return execution && isAtRest(execution) ? "done" : "later";
        } catch (error) {
          if (hasCode(error, "not_found")) return "done";
          throw error;
        }
      },
    });
  }

  /** Takes an execution as far as it can go now. The worker hydrates, runs and collects; the store guards and commits. */
  private async advance(executionId: string): Promise<Execution> {
    const assignment = await this.store.getAssignment({ executionId });
    const held = await this.authorise(assignment);
    if (held) return held;
    const result = await this.sandbox.run(assignment);
    const execution = await this.commit(assignment, result);
    if (result.kind === "ran") await this.settle(result.worker, execution);
    return execution;
  }

  /** Resolves to the execution if it may not run now, and to nothing if it may. */
  private async authorise({
    execution,
    grants,
    settings,
    approved,
    isNext,
  }: Assignment): Promise<Execution | undefined> {
    if (execution.status !== "queued") return execution.status === "running" ? undefined : execution;
    const { id: executionId, sessionId, runId, command, actor, workspaceId } = execution;
    if (grants.length === 0)
      return this.end(execution, null, "denied", `${actor} no longer has a grant in workspace ${workspaceId}.`);
    const action = judgeCommand(settings.approval, command);
    if (action === "deny")
      return this.end(execution, null, "denied", "The workspace's approval policy denies this command.");
    if (action === "allow" || approved) return isNext ? undefined : execution;
    await this.store.requestApproval({
      approvalId: executionId.replace(/^[a-z]+/, "apr"),
      sessionId,
      executionId,
      runId,
      command,
    });
    return this.store.getExecution({ executionId });
  }

  private async commit({ execution }: Assignment, result: RunResult): Promise<Execution> {
    switch (result.kind) {
      case "ran":
        return this.store.finishExecution({
          executionId: execution.id,
          worker: result.worker,
          outcome: result.outcome,
        });
      case "lost":
        return this.end(execution, result.worker, "interrupted", INTERRUPTED);
      case "failed":
        return this.end(execution, null, "interrupted", `The command did not run: ${result.reason}`);
      case "deferred":
        if (Date.now() - Date.parse(execution.createdAt) < MAX_WAIT_FOR_WORKER_MS) return execution;
        return this.end(
          execution,
          null,
          "interrupted",
          `The command did not run: it waited too long, because ${result.reason}.`,
        );
    }
  }

  /** A worker that misses this reads the record instead. */
  private async settle(worker: string, execution: Execution): Promise<void> {
    await this.sandbox.settle({ worker, execution }).catch((error: unknown) => {
      if (!hasCode(error, "unavailable")) throw error;
    });
  }

  private end({ id }: Execution, worker: string | null, status: Outcome["status"], notice: string): Promise<Execution> {
    return this.store.finishExecution({
      executionId: id,
      worker,
      outcome: Outcome.parse({ status, notices: [notice] }),
    });
  }
}

function isAtRest(execution: Execution): boolean {
  return hasEnded(execution) || execution.status === "awaiting_approval";
}

/** Stops waiting when `signal` aborts. The work goes on: the worker keeps its result for the next replica. */
function unless<T>(signal: AbortSignal, work: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const leave = (): void => resolve(undefined);
    signal.addEventListener("abort", leave);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", leave));
    if (signal.aborted) leave();
  });
}
