import { expect, onTestFinished, test, vi } from "vitest";
import { NativeAdapter } from "./native-adapter.ts";
import { BACKLOG_EVENTS } from "./run-events.ts";

const options = { agentId: "a", sessionKey: "key", message: "Go." };

async function started() {
  const handlers = new Set();
  const driver = {
    start: vi.fn(async () => {}),
    abort: vi.fn(async () => {}),
    onEvent: (handler) => handlers.add(handler) && (() => handlers.delete(handler)),
  };
  const factory = vi.fn(() => driver);
  const adapter = new NativeAdapter(factory);
  const run = await adapter.start({}, options);
  const events = adapter.events(run)[Symbol.asyncIterator]();
  const emit = (...emitted) => {
    for (const event of emitted) for (const handler of handlers) handler(event);
  };
  const take = (count) => Promise.all(Array.from({ length: count }, async () => (await events.next()).value));
  return { adapter, factory, driver, run, handlers, events, emit, take };
}

test("says what it is and what it can do", () => {
  const adapter = new NativeAdapter(vi.fn());
  expect(adapter).toMatchObject({ id: "clawboo-native", participantKind: "agent" });
  expect(adapter.capabilities()).toStrictEqual({
    ...{ streaming: true, mcp: true, worktrees: true, resume: true, toolApproval: true, steerable: true },
    models: expect.any(Array),
    contextWindowTokens: 200_000,
    runtimeClass: "native",
    nativeHome: { scope: "per-identity", persist: true },
    nativeSkills: "none",
    nativeMemory: "preserve",
    nativeChannels: "none",
    nativeScheduler: false,
  });
});

test("subscribes before the first pull, and unsubscribes without one", async () => {
  const { handlers, events, driver } = await started();
  expect(handlers.size).toBe(1);
  await events.return();
  expect(handlers.size).toBe(0);
  expect(driver.abort).not.toHaveBeenCalled();
});

test("ending the iteration releases a pull that is waiting", async () => {
  const { events } = await started();
  const waiting = events.next();
  await events.return();
  expect((await waiting).done).toBe(true);
});

test("the first event sets the run's id once, and the codec keeps the latest native id", async () => {
  const { adapter, run, emit, take } = await started();
  const saved = async () => JSON.parse(await adapter.sessionCodec.serialize(run));
  expect(await saved()).toEqual({ sessionKey: "key", sessionId: null });
  emit({ type: "text", text: "hi" });
  expect(await saved()).toEqual({ sessionKey: "key", sessionId: "key" });
  emit({ type: "init", sessionId: "first" }, { type: "result", ok: true, summary: "", sessionId: "latest" });
  expect((await take(3)).map(({ runId }) => runId)).toEqual(["key", "key", "key"]);
  expect(await saved()).toEqual({ sessionKey: "key", sessionId: "latest" });
  for (const blob of ["{", "{}"])
    await expect(adapter.sessionCodec.restore(blob)).rejects.toThrow("sessionCodec.restore");
});

test("a run that is cut short is summarised by its own text, without the reasoning", async () => {
  const { emit, take } = await started();
  const text = (text, channel) => ({ type: "text", text, channel });
  const aborted = { type: "result", ok: false, summary: "", aborted: true };
  emit(text("one "), text("hmm", "reasoning"), text("two"), aborted, text("three"), aborted);
  expect((await take(6)).flatMap(({ summary }) => summary ?? [])).toEqual(["one two", "three"]);
});

test("a host that stops pulling gets every queued event, and then an error in place of a gap", async () => {
  const { emit, events, handlers } = await started();
  for (let n = 0; n < BACKLOG_EVENTS + 10; n++) emit({ type: "text", text: "." });
  expect(handlers.size).toBe(0);
  let last = null;
  for await (const event of events) last = event;
  expect(last).toMatchObject({ seq: BACKLOG_EVENTS + 1, kind: "error", code: "backlog_exceeded", fatal: true });
});

test("a start that fails leaves the key's earlier run within reach", async () => {
  const { adapter, factory, driver, run } = await started();
  factory.mockReturnValue({ start: () => Promise.reject(new Error("refused")) });
  await expect(adapter.start({}, options)).rejects.toThrow("refused");
  await adapter.abort(run);
  expect(driver.abort).toHaveBeenCalledOnce();
});

test.each([
  [undefined, { ok: true }],
  [async () => ({ ok: false, message: "no key" }), { ok: false, message: "no key" }],
  [() => Promise.reject(new Error("down")), { ok: false, message: "down" }],
  [() => JSON.parse("{"), { ok: false, message: expect.stringContaining("JSON") }],
  [() => new Promise(() => {}), { ok: false, message: "the health check timed out" }],
])("health answers within 2 s, and never rejects (%#)", async (check, answer) => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const health = new NativeAdapter(vi.fn(), check).health();
  await vi.advanceTimersByTimeAsync(2000);
  expect(await health).toEqual(answer);
});
