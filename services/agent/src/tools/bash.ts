import { pause } from "@belay/chores";
import {
  type Bash,
  BelayError,
  type Execution,
  hasCode,
  limits,
  NewExecution,
  reportExecution,
  validate,
} from "@belay/protocol";
import { z } from "zod";
import { fitStreams } from "./read-output.ts";
import type { CallContext, Tool, ToolResult } from "./tool.ts";

const RETRY_CANCEL_MS = 25;

/** Models add fields of their own, and write null for one that they mean to leave out. */
const Input = z.object({
  command: NewExecution.shape.command,
  timeoutMs: z.preprocess((value) => value ?? undefined, NewExecution.shape.timeoutMs),
});

const DESCRIPTION = `Runs a bash script in your sandbox, and returns its output, its exit code and what became of its changes.

The user's files are in /workspace, where you start. You see only those that the user may read. There is no terminal and stdin is empty, so use flags that do not prompt. The network is off, except for hosts that the workspace allows.

What persists: the working directory, exported variables and background processes carry over to your next command. Start a server with & and it lives on. A time-out or a rollback ends every process. An idle sandbox may be rebuilt from the saved files, and the result then says so.

What is versioned: all that a command changes in /workspace is saved as one commit, even if the command fails. Files elsewhere, and ignored ones (by default node_modules, .venv, __pycache__ and .cache), last only as long as the sandbox.

When changes are not saved, none of that command's changes are, and the files are rolled back:
- [rejected] A path may not be changed, or a guard refused the change. Repeating it will not help; redo the rest without that part.
- [conflict] Someone else changed the same file meanwhile. Read it again, then redo your edit.

[denied] means that the workspace's policy or a person refused the command, and it did not run. [interrupted] means that the sandbox was lost: no file was saved, though effects elsewhere may have happened.

Long output is cut in the middle; read_output has the rest.`;

export function bashTool(bash: Bash): Tool {
  return {
    name: "bash",
    description: DESCRIPTION,
    inputSchema: {
      type: "object",
      properties: {
        command: { type: "string", description: "The script to run." },
        timeoutMs: {
          type: "integer",
          description: `How long it may take, in milliseconds. The default is ${limits.defaultTimeoutMs}.`,
        },
      },
      required: ["command"],
    },
    async run(input, context) {
      const execution = await execute(bash, validate(Input, input, "bash"), context);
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
  if (aborted.aborted)
    await bash.cancel({ executionId }).catch((error: unknown) => {
      throw hasCode(error, "not_found")
        ? new BelayError("rejected", "The run was aborted before this command ran.")
        : error;
    });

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
    ...reportExecution(fitStreams(execution)),
    refused: status === "denied" || undefined,
    executionId: id,
    commit: (sync.status === "committed" && sync.commit) || undefined,
  };
}
