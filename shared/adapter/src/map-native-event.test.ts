import { expect, test } from "vitest";
import { mapNativeEvent, nativeFrameId } from "./map-native-event.ts";

const usage = { inputTokens: 900, outputTokens: 40, cachedInputTokens: 800 };
const result = (fields) => ({ type: "result", ok: false, summary: "", usage, costUsd: 0.5, ...fields });
const done = (reason, summary, spent = {}) => ({ kind: "done", reason, summary, ...spent });
const failure = (code, message) => ({ kind: "error", code, message, fatal: true });
const tool = { id: "call_1", name: "bash" };
const mapped = { toolCallId: "call_1", name: "bash" };
const denial = { code: "policy_denied", message: "no", fatal: false };
const cost = { usage, costUsd: 0.1, model: "m" };

test.each([
  [{ type: "init", sessionId: "s", model: "m" }, [{ kind: "status", phase: "init", model: "m" }]],
  [{ type: "init", sessionId: "s", model: "" }, [{ kind: "status", phase: "init" }]],
  [{ type: "init", sessionId: "s" }, [{ kind: "status", phase: "init" }]],
  [{ type: "text", text: "hi" }, [{ kind: "text-delta", text: "hi", channel: "assistant" }]],
  [{ type: "text", text: "hm", channel: "reasoning" }, [{ kind: "text-delta", text: "hm", channel: "reasoning" }]],
  [{ type: "text", text: "" }, []],
  [
    { type: "tool-call", ...tool, input: { a: 1 } },
    [{ kind: "tool-call", ...mapped, input: { a: 1 }, partial: false }],
  ],
  [{ type: "tool-result", ...tool, output: "o" }, [{ kind: "tool-result", ...mapped, output: "o", isError: false }]],
  [
    { type: "tool-result", ...tool, output: "o", isError: true },
    [{ kind: "tool-result", ...mapped, output: "o", isError: true }],
  ],
  [{ type: "error", ...denial }, [{ kind: "error", ...denial }]],
  [{ type: "turn", ...cost }, [{ kind: "cost", ...cost }]],
  [{ type: "turn", ...cost, estimated: false }, [{ kind: "cost", ...cost }]],
  [
    { type: "turn", ...cost, costUsd: null, estimated: true },
    [{ kind: "cost", ...cost, costUsd: null, estimated: true }],
  ],
  [result({ aborted: true, maxTurns: true, ok: true, summary: "own" }), [done("aborted", "own")]],
  [result({ aborted: true }), [done("aborted", "so far")]],
  [result({ maxTurns: true, ok: true, summary: "own" }), [done("max_turns", "own", { usage, costUsd: 0.5 })]],
  [result({ maxTurns: true, costUsd: 0 }), [done("max_turns", "so far", { usage, costUsd: 0 })]],
  [result({ maxTurns: true, costUsd: null, usage: undefined }), [done("max_turns", "so far")]],
  [result({ ok: true, summary: "own" }), [done("success", "own", { usage, costUsd: 0.5 })]],
  [result({ ok: true, costUsd: 0 }), [done("success", "", { usage, costUsd: 0 })]],
  [result({ ok: true, costUsd: null }), [done("success", "", { usage })]],
  [result({ summary: "own", errorCode: "c", errorMessage: "why" }), [failure("c", "why"), done("error", "own")]],
  [result({ errorMessage: "why" }), [failure(null, "why"), done("error", "why")]],
  [result({}), [failure(null, "error"), done("error", "error")]],
  [{ type: "from-a-later-version" }, []],
  [null, []],
])("maps %j", (event, bodies) => {
  let [seq, ts] = [0, 100];
  const outputs = mapNativeEvent(
    Object.freeze(event),
    { runId: "r", sessionId: "k" },
    () => ++seq,
    () => ++ts,
    "so far",
  );
  expect(outputs).toStrictEqual(
    bodies.map((body, index) => ({ runId: "r", sessionId: "k", ts: 101 + index, seq: 1 + index, ...body })),
  );
  expect([seq, ts]).toEqual([bodies.length, 100 + bodies.length]);
});

test("a run with no id yet has the empty one, and the clock and the text have defaults", () => {
  const before = Date.now();
  const [output] = mapNativeEvent(result({ aborted: true }), { runId: null, sessionId: null }, () => 1);
  expect(output).toMatchObject({ runId: "", sessionId: null, summary: "" });
  expect(output.ts).toBeGreaterThanOrEqual(before);
});

test.each([
  [{ type: "init", sessionId: "s" }, "s"],
  [result({ sessionId: "s" }), "s"],
  [result({}), undefined],
  [{ type: "text", text: "hi", sessionId: "s" }, undefined],
])("the frame id of %j is %s", (event, id) => {
  expect(nativeFrameId(event)).toBe(id);
});
