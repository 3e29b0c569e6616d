import type { BelayEvent, EventData, RunSummary, ToolCall } from "@belay/protocol";
import type { RunState, SessionState } from "./conversation/state.ts";

export type Step =
  | { kind: "rest" }
  | { kind: "start" }
  | { kind: "read"; reading: EventData<"inbox.read"> }
  | { kind: "discard"; turn: NonNullable<RunState["openTurn"]> }
  | { kind: "back_off"; ms: number }
  | { kind: "call"; run: RunState; call: ToolCall }
  | { kind: "turn"; run: RunState }
  | { kind: "finish"; run: RunState; reason: RunSummary["reason"] };

/** What to do next, from the log alone. Any replica that folds the same events decides the same. */
export function nextStep(state: SessionState, unread: BelayEvent[], maxTurns: number, now: number): Step {
  const { run } = state;
  const reading = readingOf(state, unread);
  if (!run) {
    if (!reading) return { kind: "rest" };
    return reading.lastMessageId ? { kind: "start" } : { kind: "read", reading };
  }
  if (run.openTurn) return { kind: "discard", turn: run.openTurn };
  // Results come before anything new, because a provider wants them straight after their calls.
  if (run.pending[0]) return { kind: "call", run, call: run.pending[0] };
  if (run.aborted) return { kind: "finish", run, reason: "aborted" };
  if (run.error) return { kind: "finish", run, reason: "error" };
  const hasTurnsLeft = run.turns < maxTurns;
  if (reading && (hasTurnsLeft || reading.abort)) return { kind: "read", reading };
  if (!run.owesReply) return { kind: "finish", run, reason: "success" };
  if (!hasTurnsLeft) return { kind: "finish", run, reason: "max_turns" };
  return run.attempts.retryAt > now ? { kind: "back_off", ms: run.attempts.retryAt - now } : { kind: "turn", run };
}

/** The unread inbox up to its first abort. What follows an abort belongs to the next run. */
function readingOf(state: SessionState, unread: BelayEvent[]): EventData<"inbox.read"> | undefined {
  const reading: EventData<"inbox.read"> = { cursor: 0, eventIds: [], messages: [], abort: false };
  for (const { id, cursor, type, data } of unread) {
    reading.cursor = cursor;
    if (state.readEventIds.has(id) || reading.eventIds.includes(id)) continue;
    reading.eventIds.push(id);
    if (type === "message.received" || type === "note.received") reading.messages.push(data);
    if (type === "message.received") reading.lastMessageId = data.messageId;
    if (type === "model.changed") reading.model = data;
    if (type === "abort.requested") return { ...reading, abort: true };
  }
  return reading.cursor > 0 ? reading : undefined;
}
