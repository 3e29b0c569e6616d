import { EVENT_STREAM, newEvent, subjects } from "@belay/protocol";
import { afterAll, expect, test } from "vitest";
import { untilArchived, watchStream } from "../operations/nats-faults.ts";
import { sql } from "../support/scratch.ts";
import { startModel } from "../support/scripted-model.ts";
import { collect, useStack } from "../support/stack.ts";

const model = await startModel(() => ({ text: "Done." }));
afterAll(model.close);
const stack = useStack(() => model.environment);
const permissions = ["alice", "bob"].map((actor) => ({ actor, scope: "/", mode: "commit" }));
const usage = { inputTokens: 1, outputTokens: 1 };

/** A session that has had one run, and a way to write to it as a later release would. */
async function openSession() {
  const { bus, stream } = await watchStream(stack);
  const session = await stack.session(await stack.workspace({ permissions }));
  await session.run("First.");
  const origin = { workspaceId: session.workspaceId, tenantId: null, sessionId: session.id, actor: "alice" };
  async function write(channel, type, data, more = {}) {
    const event = { ...newEvent(origin, type, data), ...more };
    const { seq } = await bus.jetstream.publish(subjects.events({ ...origin, channel }), JSON.stringify(event));
    return { ...event, cursor: seq };
  }
  async function trim() {
    await untilArchived(stack, stream);
    await bus.manager.streams.purge(EVENT_STREAM);
  }
  return { session, write, trim, bus, stream };
}

const ending = (events) => events.at(-1).data.reason;

test.for(["run", "exec", "plan"])(
  "an unknown type on the channel %s is its actor's alone, kept whole, and erased",
  async (channel) => {
    const { session, write, trim, stream } = await openSession();
    const { workspaceId } = session;
    const [alice, bob] = await Promise.all([stack.clientFor("alice"), stack.clientFor("bob")]);
    const seenBy = async ({ events }) =>
      (await events.list({ workspaceId })).data.filter(({ type }) => type === "plan.made");
    const event = await write(channel, "plan.made", { text: "private" });

    expect(await Promise.all([alice, bob].map(seenBy))).toEqual([[event], []]);
    await trim();
    expect(await Promise.all([alice, bob].map(seenBy))).toEqual([[event], []]);
    expect(await sql(stack.databaseUrl, `select channel from archive where id = '${event.id}'`)).toEqual([{ channel }]);
    expect(ending(await session.run("Second."))).toBe("success");

    await write(channel, "plan.made", { text: "private" });
    await stack.admin.sessions.delete(session.id);
    expect(await seenBy(stack.admin)).toEqual([]);
    expect(JSON.stringify(await stream.read({ workspaceId }, 0, 100))).not.toContain("private");
  },
);

test("new enum values, blocks and fields reach readers, and the session and its fork go on", async () => {
  const { session, write } = await openSession();
  const content = [
    { type: "hologram", frames: 3 },
    { type: "text", text: "Look." },
  ];
  const written = [
    await write("run", "run.started", { agentId: "default", provider: "p", model: "m" }, { region: "eu" }),
    await write("run", "turn.finished", { turnId: "turn_1", provider: "p", model: "m", content, stopReason: "bored" }),
    await write("run", "run.finished", { reason: "handed_over", summary: "", usage, costUsd: null, commits: [] }),
  ];
  expect((await session.events()).slice(-3)).toEqual(written);

  const fork = await stack.admin.sessions.fork(session.id);
  for (const { id } of [session, fork]) {
    expect(ending(await collect(stack.admin.run(id, "Second.")))).toBe("success");
    expect(JSON.stringify(model.calls.at(-1).messages)).toContain("Look.");
    expect(await (await stack.request("GET", `/v1/sessions/${id}/messages`)).text()).toContain("hologram");
  }
  expect(model.rejections).toEqual([]);
});

test.for([
  ["another version of the envelope", "run.started", { v: 2 }],
  ["data that does not fit its type", "turn.finished", {}],
])("a session and its fork go on past %s", async ([, type, more]) => {
  const { session, write } = await openSession();
  await write("run", type, {}, more);
  expect(ending(await session.run("Second."))).toBe("success");
  const fork = await stack.admin.sessions.fork(session.id);
  expect(ending(await collect(stack.admin.run(fork.id, "Third.")))).toBe("success");
});

test("a job of an unknown type is done with, and holds nothing up", async () => {
  const { session, write, bus } = await openSession();
  for (const channel of ["inbox", "request"]) await write(channel, "plan.requested", { executionId: 7 });
  expect(ending(await session.run("Second."))).toBe("success");
  for (const name of ["agent", "bash-tool"])
    await expect
      .poll(() => bus.manager.consumers.info(EVENT_STREAM, name))
      .toMatchObject({ num_pending: 0, num_ack_pending: 0 });
});
