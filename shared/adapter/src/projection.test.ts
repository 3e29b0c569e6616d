import { expect, test } from "vitest";
import { Projection } from "./projection.ts";

const tokens = (inputTokens, outputTokens) => ({ inputTokens, outputTokens });
const read = (messageId, model) => ["inbox.read", { messages: [{ messageId }], model }];
const turn = (turnId, purpose) => ["turn.started", { turnId, purpose }];
const delta = (turnId, text) => ["text.delta", { turnId, text, channel: "assistant" }];
const cost = (usage) => ["cost.recorded", { usage, costUsd: 1, model: "m", estimated: false }];
const finished = (reason, error) => [
  "run.finished",
  { reason, error, summary: "s", usage: tokens(999, 30), costUsd: 3 },
];

/** The events that follow the `init` of a run. */
function project(...events) {
  const projection = new Projection("ses_1");
  projection.expect("msg_1");
  return [read("msg_1"), ...events].flatMap(([type, data]) => projection.project({ type, data })).slice(1);
}

test("the end of an earlier run is not taken for this one's, and a later message is waited for", () => {
  const projection = new Projection("ses_1");
  const give = ([type, data]) => projection.project({ type, data });
  projection.expect("msg_1");
  expect([read("msg_0"), finished("aborted"), ["run.started", { model: "old" }]].flatMap(give)).toEqual([]);
  expect(give(read("msg_1", { model: "new" }))).toEqual([{ type: "init", sessionId: "ses_1", model: "new" }]);
  projection.expect("msg_2");
  give(finished("max_turns"));
  expect(projection.settled).toBe(false);
  expect([read("msg_2"), finished("success")].flatMap(give).map(({ type }) => type)).toEqual(["init", "result"]);
  expect(projection.settled).toBe(true);
});

test("text whose deltas were lost comes from the finished turn, once", () => {
  const content = [
    { type: "reasoning", text: "hmm" },
    { type: "text", text: "Hello, world" },
  ];
  const events = project(turn("t1"), delta("t1", "Hello"), ["turn.finished", { content }], delta("t1", ", world"));
  expect(events.map(({ channel, text }) => [channel, text])).toEqual([
    ["assistant", "Hello"],
    ["reasoning", "hmm"],
    ["assistant", ", world"],
  ]);
});

test("a turn's cost follows all of its text", () => {
  const events = project(turn("t1"), cost(tokens(1, 1)), delta("t1", "Hi"), ["turn.finished", { content: [] }]);
  expect(events.map(({ type }) => type)).toEqual(["text", "turn"]);
});

test("a result has the last reply's input, and the run's output and cost", () => {
  const last = { ...tokens(200, 10), cachedInputTokens: 150 };
  const events = project(
    ...[turn("t1"), cost(tokens(100, 10)), turn("t2"), cost({ ...last, cacheWriteTokens: 5 })],
    ...[turn("t3", "compaction"), cost(tokens(699, 10)), finished("success")],
  );
  expect(events.map(({ usage }) => usage)).toEqual([
    tokens(100, 10),
    last,
    tokens(699, 10),
    { ...last, outputTokens: 30 },
  ]);
  expect(events.at(-1)).toMatchObject({ type: "result", ok: true, summary: "s", sessionId: "ses_1", costUsd: 3 });
});

test.each([
  [finished("aborted"), { aborted: true }],
  [finished("max_turns"), { maxTurns: true }],
  [finished("budget"), { errorCode: "budget_exceeded" }],
  [finished("error", { code: "provider_error", message: "why" }), { errorCode: "provider_error", errorMessage: "why" }],
])("%j is not ok", (event, fields) => {
  expect(project(event)).toMatchObject([{ type: "result", ok: false, ...fields }]);
});

test.each([
  [{ reason: "overloaded", recovery: "retry" }, [{ type: "error", code: "turn_discarded", fatal: false }]],
  [{ reason: "interrupted" }, [{ type: "error", code: "turn_discarded", fatal: false }]],
  [{ reason: "bad key", recovery: "give_up" }, []],
  [{ reason: "aborted" }, []],
])("a turn discarded as %j is reported only if the run goes on", (data, events) => {
  expect(project(turn("t1"), ["turn.discarded", data])).toMatchObject(events);
});

test("what a later release adds is passed over, and its new ending is a failure that is named", () => {
  const whisper = ["text.delta", { turnId: "turn_1", text: "psst", channel: "whisper" }];
  expect(project(turn("turn_1"), ["plan.made", {}], whisper, finished("handed_over"))).toMatchObject([
    { type: "result", ok: false, errorMessage: "the run ended: handed_over" },
  ]);
});
