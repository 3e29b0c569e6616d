// How soon an abort ends a run: npx tsx test/bench/abort.ts
// The time is from sending the abort to receiving `run.finished`.
import { startModel } from "../support/scripted-model.ts";
import { row, show, summary } from "./measure.ts";
import { atEnd, cleanUp, up } from "./rig.ts";

const ROUNDS = 20;
const CASES = [
  ["a model's stream", "text.delta", { text: "Thinking", fault: "silence" }],
  ["a command", "output.delta", { bash: "trap '' TERM INT; echo started; sleep 600" }],
];

try {
  const model = await startModel();
  atEnd(model.close);
  const stack = await up({ env: model.environment });
  const workspaceId = await stack.workspace();
  for (const [what, underWay, answer] of CASES) {
    model.script = [answer];
    const samples = [];
    while (samples.length < ROUNDS) {
      const sessionId = await stack.session(workspaceId);
      let abortedAt = 0;
      for await (const { type, data } of stack.admin.run(sessionId, "Go.")) {
        if (type === underWay && !abortedAt) {
          abortedAt = performance.now();
          await stack.admin.sessions.abort(sessionId);
        }
        if (type === "run.finished" && data.reason !== "aborted") throw new Error(JSON.stringify(data));
      }
      samples.push(performance.now() - abortedAt);
    }
    row(`abort during ${what}`, show(summary(samples)));
  }
} finally {
  await cleanUp();
}
