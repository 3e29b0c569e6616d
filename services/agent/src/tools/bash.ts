import { pause } from "@belay/bus";
import { type Bash, type Execution, limits, NewExecution, reportExecution, validate } from "@belay/protocol";
import type { CallContext, Tool, ToolResult } from "./tool.ts";

const RETRY_CANCEL_MS = 25;

const DESCRIPTION = `Runs a command with bash in a sandbox, and returns its output and exit code.

The user's files are in /workspace. The working directory, exported variables and background processes carry over to the next command. There is no terminal, and stdin is empty.

What a command changes in /workspace is saved as one commit, even if it fails. If a change is rejected, none of that command's changes are kept, and the result says why.`;

export function bashTool(bash: Bash): Tool {
  return {
    name: "bash",
    description: DESCRIPTION,
    inputSchema: {
      type: "object",
      properties: {
        command: { type: "string", description: "The script to run." },
        timeoutMs: { type: "integer", description: `How long it may take. The default is ${limits.defaultTimeoutMs}.` },
      },
      required: ["command"],
    },
    async run(input, context) {
      const execution = await execute(bash, validate(NewExecution, input, "bash"), context);
      return execution.status === "awaiting_approval" ? "waiting" : resultOf(execution);
    },
  };
}

async function execute(
  bash: Bash,
  input: { command: string; timeoutMs: number },
  context: CallContext,
): Promise<Execution> {
  const { session, runId, callId, aborted, halted } = context;
  const executionId = callId.replace(/^[a-z]+/, "ex");
  // Throws `not_found` if the command was never requested, which is then how it stays.
  if (aborted.aborted) await bash.cancel({ executionId });

  let waiting = true;
  const cancel = async (): Promise<void> => {
    // The request may still be on its way to the store.
    while (waiting && !(await bash.cancel({ executionId }).catch(() => undefined))) await pause(RETRY_CANCEL_MS);
  };
  aborted.addEventListener("abort", cancel);
  try {
    return await bash.execute({ ...input, executionId, runId, sessionId: session.id }, halted);
  } finally {
    waiting = false;
    aborted.removeEventListener("abort", cancel);
  }
}

function resultOf(execution: Execution): ToolResult {
  const { id, status, sync } = execution;
  return {
    ...reportExecution(execution),
    refused: status === "denied" || undefined,
    executionId: id,
    commit: (sync.status === "committed" && sync.commit) || undefined,
  };
}
