import { type Execution, hasEnded } from "@belay/protocol";
import type { Layers } from "./app.ts";

/** Resolves once the command has ended, through any wait for approval, or to how it stands when `signal` aborts. */
export async function untilEnded(
  { store, events }: Layers,
  execution: Execution,
  signal: AbortSignal,
): Promise<Execution> {
  if (hasEnded(execution)) return execution;
  const { id: executionId, workspaceId, sessionId } = execution;
  const after = await events.latestCursor();
  const current = await store.getExecution({ executionId });
  if (hasEnded(current)) return current;
  for await (const event of events.follow({ workspaceId, sessionId, channel: "exec" }, after, signal))
    if (event.type === "execution.finished" && event.data.executionId === executionId) break;
  return store.getExecution({ executionId });
}
