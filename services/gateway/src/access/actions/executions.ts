import { Readable } from "node:stream";
import { readContent } from "@belay/content";
import { type Execution, hasEnded, type Session } from "@belay/protocol";
import type { RequestOf, Scope } from "../scope.ts";

/** Without a signal, the answer is the execution as it stands. With one, it waits until that aborts. */
export interface Waiting {
  until?: AbortSignal;
}

/** For a door that holds a connection, over which the caller will run commands. */
export function openShell({ store }: Scope, request: RequestOf<"getSession">): Promise<Session> {
  return store.getSession(request);
}

/** Waits for the command to end or to need approval. */
export function execute(
  { store, bash }: Scope,
  { until, ...command }: RequestOf<"requestExecution"> & Waiting,
): Promise<Execution> {
  return until ? bash.execute(command, until) : store.requestExecution(command);
}

/** Waits for the command to end, through any wait for approval. */
export async function getExecution(
  { store, events }: Scope,
  { until, ...request }: RequestOf<"getExecution"> & Waiting,
): Promise<Execution> {
  if (!until) return store.getExecution(request);
  const after = await events.latestCursor();
  const execution = await store.getExecution(request);
  if (hasEnded(execution)) return execution;
  const { workspaceId, sessionId } = execution;
  for await (const event of events.follow({ workspaceId, sessionId, channel: "exec" }, after, until))
    if (event.type === "execution.finished" && event.data.executionId === execution.id) break;
  return store.getExecution(request);
}

export function cancelExecution({ bash }: Scope, request: RequestOf<"cancelExecution">): Promise<Execution> {
  return bash.cancel(request);
}

export async function readOutput(
  { store }: Scope,
  { stream, ...request }: RequestOf<"getExecution"> & { stream: "stdout" | "stderr" },
): Promise<Readable | string> {
  const execution = await store.getExecution(request);
  const stored = (await store.getStoredOutput(request))[stream];
  return stored ? Readable.from(readContent(store, stored), { objectMode: false }) : execution[stream];
}
