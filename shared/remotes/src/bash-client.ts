import type { Events } from "@belay/bus";
import {
  type Bash,
  BelayError,
  Execution,
  type ExecutionRequest,
  hasCode,
  hasEnded,
  newId,
  type Sandboxes,
  type Store,
  sandboxOperations,
} from "@belay/protocol";

/** The bash tool over the bus. A command enters through the store, and its result comes back on the log. */
export class BashClient implements Bash {
  private readonly store: Store;
  private readonly events: Events;

  constructor({ store, events }: { store: Store; events: Events }) {
    this.store = store;
    this.events = events;
  }

  async execute(request: ExecutionRequest, signal?: AbortSignal): Promise<Execution> {
    const executionId = request.executionId ?? newId("ex");
    return awaitExecution(this.events, this.store, { ...request, executionId }, signal);
  }

  cancel(request: { executionId: string; actor?: string }): Promise<Execution> {
    return cancelExecution(this.store, request, (call) =>
      this.events.bus.client(sandboxOperations, { instance: call.worker, patienceMs: 0 }).cancel(call),
    );
  }
}

/** A cancel is a store update and a direct call to the worker. A worker that misses the call finds the update. */
export async function cancelExecution(
  store: Store,
  request: { executionId: string; actor?: string },
  tellWorker: Sandboxes["cancel"],
): Promise<Execution> {
  const { execution, worker } = await store.cancelExecution(request);
  if (execution.status !== "running" || !worker) return execution;
  await tellWorker({ worker, executionId: execution.id }).catch((error: unknown) => {
    if (!hasCode(error, "unavailable")) throw error;
  });
  return execution;
}

async function awaitExecution(
  events: Events,
  store: Store,
  request: ExecutionRequest & { executionId: string },
  signal: AbortSignal | undefined,
): Promise<Execution> {
  const { executionId, sessionId } = request;
  let finished: Execution | undefined;
  let stale = false;
  let wake = (): void => {};
  const recheck = (): void => {
    stale = true;
    wake();
  };
  const leave = await events.listen({
    scope: { sessionId, channel: "exec" },
    onGap: recheck,
    onEvent: ({ type, data, abridged }) => {
      if (type === "session.deleted") return recheck();
      if (data.executionId !== executionId) return;
      if (type === "execution.finished" && !abridged) finished = Execution.safeParse(data).data;
      if (type === "execution.finished" || type === "approval.requested") recheck();
    },
  });
  const endings = [events.bus.closed, ...(signal ? [signal] : [])];
  for (const ending of endings) ending.addEventListener("abort", recheck);
  try {
    let execution = await store.requestExecution(request);
    while (!hasEnded(execution) && execution.status !== "awaiting_approval" && !signal?.aborted) {
      if (!stale) await new Promise<void>((resolve) => (wake = resolve));
      stale = false;
      if (events.bus.closed.aborted) throw new BelayError("unavailable", `the bus closed before ${executionId} ended`);
      execution = finished ?? (await store.getExecution({ executionId }));
    }
    return execution;
  } finally {
    leave();
    for (const ending of endings) ending.removeEventListener("abort", recheck);
  }
}
