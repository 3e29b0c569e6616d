import { hasCode, storable, type ToolCall } from "@belay/protocol";
import type { SessionLog } from "./session-log.ts";
import type { RunState } from "./state.ts";
import type { CallContext, Tool, ToolResult } from "./tools/tool.ts";

type Surroundings = Omit<CallContext, "callId" | "resumed" | "runId">;

/** Gives a call its one result, or resolves to `waiting` with the call still open. */
export async function callTool(
  log: SessionLog,
  tools: Tool[],
  run: RunState,
  call: ToolCall,
  around: Surroundings,
): Promise<"done" | "waiting"> {
  const { callId, name } = call;
  const input = parseArguments(call.arguments);
  const resumed = run.called === callId;
  if (!resumed) await log.append("tool.called", { callId, name, input: input ?? call.arguments });

  const attempt = async (): Promise<ToolResult | "waiting"> => {
    const tool = tools.find((each) => each.name === name);
    if (around.aborted.aborted && !resumed) return failure("The run was aborted before this call was made.");
    if (!tool) return { ...failure(`There is no tool ${name} in this session.`), refused: true };
    if (run.cutShort)
      return failure("Your reply hit the output limit, so this call was not made. Make it again, shorter.");
    if (!input) return failure("The arguments are not a JSON object, so this call was not made.");
    return tool.run(input, { ...around, runId: run.id, callId, resumed });
  };
  const result = await attempt().catch((error: unknown) => {
    if (
      hasCode(error, "invalid_request", "forbidden", "not_found", "conflict", "rejected", "too_large", "rate_limited")
    )
      return failure(error.message);
    throw error;
  });
  around.halted.throwIfAborted();
  if (result === "waiting") return around.aborted.aborted ? "done" : "waiting";
  await log.append("tool.finished", { callId, name, ...result, output: storable(result.output) });
  return "done";
}

function failure(output: string): ToolResult {
  return { output, isError: true };
}

/** Arguments are never repaired: half a command is another command. */
export function parseArguments(json: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(json);
    return typeof value === "object" && value !== null && !Array.isArray(value)
      ? (value as Record<string, unknown>)
      : undefined;
  } catch {
    return undefined;
  }
}
