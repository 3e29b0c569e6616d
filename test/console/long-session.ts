import { newEvent, newId } from "@belay/protocol";

const DELTAS_PER_TURN = 41;

/** Appends runs to a session's log as the services would, until it has `size` events more. Running them would take minutes. */
export async function appendRuns(events, session, execution, size) {
  const usage = { inputTokens: 100, outputTokens: 20 };
  const model = { provider: "anthropic", model: "claude-haiku-4-5" };
  let runs = 0;
  for (let appended = 0; appended < size; ) {
    runs++;
    const [runId, messageId, turnId, executionId] = ["run", "msg", "turn", "ex"].map(newId);
    const origin = { ...session, sessionId: session.id, runId };
    const text = `Step ${runs} is **done**:\n\n- it ran \`seq\`\n- it changed nothing\n\n\`\`\`js\nconst step = ${runs};\n\`\`\``;
    const stdout = Array.from({ length: runs % 20 }, (_, line) => `line ${line}\n`).join("");
    const run = Object.entries({
      "run.started": { agentId: "native-default", ...model },
      "inbox.read": { cursor: 0, eventIds: [], messages: [{ messageId, text: `Task ${runs}.` }], abort: false },
      "turn.started": { turnId, ...model },

      "cost.recorded": { agentId: "native-default", ...model, usage, costUsd: 0.01, estimated: false },
      "turn.finished": { turnId, ...model, content: [{ type: "text", text }], stopReason: "end" },
      "execution.requested": { executionId, command: `seq ${runs % 20}` },
      "output.delta": { executionId, stream: "stdout", text: stdout },
      "execution.finished": { ...execution, id: executionId, executionId, runId, stdout },
      "run.finished": { reason: "success", summary: "", usage, costUsd: 0.01, commits: [] },
    });
    for (const [type, data] of run) {
      await events.append(newEvent(origin, type, data));
      if (type === "turn.started")
        await Promise.all(
          Array.from({ length: DELTAS_PER_TURN }, () =>
            events.append(newEvent(origin, "text.delta", { turnId, channel: "assistant", text: "word " })),
          ),
        );
    }
    appended += run.length + DELTAS_PER_TURN;
  }
  return runs;
}
