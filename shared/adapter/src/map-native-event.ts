import type { NativeEvent, NativeResult } from "./native.ts";
import type { RuntimeEvent, RuntimeEventBody } from "./runtime.ts";

export interface MapContext {
  runId: string | null;
  sessionId: string | null;
}

/** Pure. `accumulated` is the assistant's text so far, which stands in for the summary of a run that was cut short. */
export function mapNativeEvent(
  event: NativeEvent,
  { runId, sessionId }: MapContext,
  nextSeq: () => number,
  now: () => number = Date.now,
  accumulated = "",
): RuntimeEvent[] {
  return bodiesOf(event, accumulated).map((body) => ({
    runId: runId ?? "",
    sessionId,
    ts: now(),
    seq: nextSeq(),
    ...body,
  }));
}

/** The driver's own id for the session, if this event names it. */
export function nativeFrameId(event: NativeEvent): string | undefined {
  return event?.type === "init" || event?.type === "result" ? event.sessionId : undefined;
}

function bodiesOf(event: NativeEvent, accumulated: string): RuntimeEventBody[] {
  switch (event?.type) {
    case "init":
      return [{ kind: "status", phase: "init", ...(event.model && { model: event.model }) }];
    case "text":
      return event.text ? [{ kind: "text-delta", text: event.text, channel: event.channel ?? "assistant" }] : [];
    case "tool-call":
      return [{ kind: "tool-call", toolCallId: event.id, name: event.name, input: event.input, partial: false }];
    case "tool-result": {
      const { id: toolCallId, name, output, isError = false } = event;
      return [{ kind: "tool-result", toolCallId, name, output, isError }];
    }
    case "error":
      return [{ kind: "error", code: event.code, message: event.message, fatal: event.fatal }];
    case "turn": {
      const { usage, costUsd, model, estimated } = event;
      return [{ kind: "cost", usage, costUsd, model, ...(estimated && { estimated }) }];
    }
    case "result":
      return endingOf(event, accumulated);
    default:
      return [];
  }
}

function endingOf(result: NativeResult, accumulated: string): RuntimeEventBody[] {
  const { summary, usage, costUsd, errorMessage } = result;
  const spent = { ...(usage && { usage }), ...(typeof costUsd === "number" && { costUsd }) };
  if (result.aborted) return [{ kind: "done", reason: "aborted", summary: summary || accumulated }];
  if (result.maxTurns) return [{ kind: "done", reason: "max_turns", summary: summary || accumulated, ...spent }];
  if (result.ok) return [{ kind: "done", reason: "success", summary, ...spent }];
  const message = errorMessage || "error";
  return [
    { kind: "error", code: result.errorCode ?? null, message, fatal: true },
    { kind: "done", reason: "error", summary: summary || message },
  ];
}
