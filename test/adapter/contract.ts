import { NativeAdapter } from "@belay/adapter";
import { expect, test } from "vitest";
import { collect } from "../support/stack.ts";
import { gate } from "../team/team-stack.ts";

export const START = { agentId: "an-agent-with-no-config", sessionKey: "key", message: "Go." };

/** Pulls up to the next event of a kind, and leaves the stream open. */
export async function until(events, kind = "done") {
  const iterator = events[Symbol.asyncIterator]();
  const seen = [];
  while (seen.at(-1)?.kind !== kind) {
    const { done, value } = await iterator.next();
    if (done) throw new Error(`the stream ended before ${kind}`);
    seen.push(value);
  }
  return seen;
}

const textsOf = ({ messages }) => messages.map(({ text }) => text);

/**
 * What a host can count on with any driver. `setUp(ask)` gives a driver factory for a new workspace, whose model is
 * `ask` and which has the file `a.txt`.
 */
export function adapterContract(setUp) {
  /** The model gives these replies in order. One that is a function is awaited. */
  async function host(...replies) {
    const prompts = [];
    const factory = await setUp(async (prompt) => {
      const reply = replies[prompts.push(prompt) - 1];
      return typeof reply === "function" ? reply() : reply;
    });
    return { adapter: new NativeAdapter(factory), factory, prompts };
  }
  const after = (point, reply) => () => point.pass().then(() => reply);

  test("a run is a numbered stream from init to done", async () => {
    const { adapter, prompts } = await host({ text: "Looking.", bash: "cat a.txt" }, { text: "Found it." });
    const run = await adapter.start({}, { ...START, model: "first-model", context: "Some background." });
    expect(run).toEqual({ adapterId: "clawboo-native", sessionKey: "key", runId: null });
    const events = await until(adapter.events(run));

    const cost = { kind: "cost", model: "first-model", usage: { inputTokens: 100, outputTokens: 20 } };
    expect(events).toMatchObject([
      { kind: "status", phase: "init", model: "first-model" },
      { kind: "text-delta", text: "Looking.", channel: "assistant" },
      cost,
      { kind: "tool-call", name: "bash", input: { command: "cat a.txt" } },
      {
        kind: "tool-result",
        toolCallId: events[3].toolCallId,
        output: expect.stringContaining("alpha"),
        isError: false,
      },
      { kind: "text-delta", text: "Found it." },
      cost,
      { kind: "done", reason: "success", summary: "Found it.", usage: { inputTokens: 100, outputTokens: 40 } },
    ]);
    expect(run.runId).toMatch(/^(ses_|native-)/);
    expect(events).toMatchObject(events.map((_, index) => ({ seq: index + 1, runId: run.runId, sessionId: "key" })));
    expect(textsOf(prompts[0])).toEqual(["Some background.\n\nGo."]);
  });

  test("a late subscriber misses nothing, and leaving does not abort", async () => {
    const point = gate();
    const { adapter } = await host({ text: "Early.", bash: "cat a.txt" }, after(point, { text: "Late." }));
    const run = await adapter.start({}, START);
    await point.reached;
    const kinds = [];
    for await (const { kind } of adapter.events(run)) if (kinds.push(kind) && kind === "tool-result") break;
    expect(kinds).toEqual(["status", "text-delta", "cost", "tool-call", "tool-result"]);
    const again = adapter.events(run);
    point.open();
    expect((await until(again)).at(-1)).toMatchObject({ seq: 3, reason: "success", summary: "Late." });
  });

  test("abort ends the run with what it had said, and the key can start again at once", async () => {
    const point = gate();
    const { adapter } = await host({ text: "So far.", bash: "cat a.txt" }, after(point, {}), { text: "Again." });
    const run = await adapter.start({}, START);
    const events = adapter.events(run);
    await point.reached;
    await adapter.abort(run);
    const done = (await until(events)).at(-1);
    expect(done).toMatchObject({ reason: "aborted", summary: "So far." });
    expect(done).not.toHaveProperty("usage");
    const next = await until(adapter.events(await adapter.start({}, START)));
    expect(next.at(-1)).toMatchObject({ reason: "success", summary: "Again." });
  });

  test("setModel, a signal and a file all hold from the next turn", async () => {
    const point = gate();
    const { adapter, prompts } = await host(after(point, { bash: "cat notes/plan.md" }), { text: "Steered." });
    const run = await adapter.start({}, { ...START, model: "first-model" });
    await point.reached;
    await adapter.setModel(run, "second-model");
    await adapter.writeContext(run, "notes/plan.md", "the plan");
    await adapter.writeContext(run, ".clawboo/signal", "Change course.");
    point.open();
    expect((await until(adapter.events(run))).at(-1).summary).toBe("Steered.");
    expect(prompts.map(({ model }) => model)).toEqual(["first-model", "second-model"]);
    expect(textsOf(prompts[1]).slice(-2)).toEqual([expect.stringContaining("the plan"), "Change course."]);
  });

  test("the stream goes on past done", async () => {
    const { adapter } = await host({ text: "One." }, { text: "Two." });
    const run = await adapter.start({}, START);
    const events = adapter.events(run);
    await until(events);
    await adapter.writeContext(run, ".clawboo/signal", "More.");
    expect((await until(events)).at(-1)).toMatchObject({ seq: 8, summary: "Two." });
  });

  test("a new adapter resumes a key's conversation, under the blocklist of the new start", async () => {
    const { adapter, factory, prompts } = await host(
      { text: "Noted." },
      { bash: "cat a.txt" },
      { text: "No." },
      { text: "Hi." },
    );
    const run = await adapter.start({}, { ...START, message: "Remember 42." });
    await until(adapter.events(run));
    const blob = await adapter.sessionCodec.serialize(run);
    expect(JSON.parse(blob)).toEqual({ sessionKey: "key", sessionId: run.runId });

    const restarted = new NativeAdapter(factory);
    const restored = await restarted.sessionCodec.restore(blob);
    expect(restored).toEqual(run);
    const resumed = await restarted.start({}, { ...START, childToolBlocklist: ["bash"] });
    const events = await until(restarted.events(resumed));
    expect(resumed.runId).toBe(run.runId);
    expect(textsOf(prompts[1])).toEqual(["Remember 42.", "Noted.", "Go."]);
    expect(events.filter(({ kind }) => ["tool-result", "error", "done"].includes(kind))).toMatchObject([
      { isError: true },
      { code: "policy_denied", fatal: false },
      { reason: "success", summary: "No." },
    ]);

    await until(restarted.events(await restarted.start({}, { ...START, sessionKey: "another" })));
    expect(textsOf(prompts[3])).toEqual(["Go."]);
  });

  test("a key that was never started has a finished stream, and calls on it do nothing", async () => {
    const { adapter, prompts } = await host();
    const run = { adapterId: adapter.id, sessionKey: "unknown", runId: null };
    await Promise.all([
      adapter.abort(run),
      adapter.setModel(run, "m"),
      adapter.writeContext(run, ".clawboo/signal", "x"),
    ]);
    expect(await collect(adapter.events(run))).toEqual([]);
    expect(prompts).toEqual([]);
  });
}
