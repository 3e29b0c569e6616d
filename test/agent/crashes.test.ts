import { execFileSync } from "node:child_process";
import { Agent } from "@belay/agent";
import { connectBus, Events } from "@belay/bus";
import { BelayError, channelOf } from "@belay/protocol";
import { BashClient, storeClient } from "@belay/remotes";
import { createLogger } from "@belay/telemetry";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { makeGate } from "../sandbox/servers.ts";
import { startBelay } from "../support/cli.ts";
import { model, open, stack, useRig } from "./rig.ts";
import { byTask, call, dataOf, endOf, gate, inOrder, making } from "./scripts.ts";

useRig();
beforeAll(() => stack.running.find(({ name }) => name === "agent").stop());

const append = (word) => ({ name: "bash", input: { command: `echo ${word} >> log` } });
const runLog = async (session) => (await session.events()).filter(({ type }) => channelOf(type) === "run");

/** One run, in which each model call ended once and was billed once, and each tool call has one result. */
async function expectOneHistory(session, words) {
  const { data: ending } = await session.until("run.finished");
  const events = await runLog(session);
  const ids = (key, ...types) => events.filter(({ type }) => types.includes(type)).map(({ data }) => data[key]);
  expect([dataOf(events, "run.started").length, events.at(-1).type, ending.reason]).toEqual([
    1,
    "run.finished",
    "success",
  ]);
  expect(ids("turnId", "turn.finished", "turn.discarded", "context.compacted")).toEqual(ids("turnId", "turn.started"));
  expect(ids("turnId", "cost.recorded")).toEqual(ids("turnId", "turn.started"));
  const calls = ids("content", "turn.finished")
    .flat()
    .flatMap(({ callId }) => callId ?? []);
  expect([ids("callId", "tool.called"), ids("callId", "tool.finished")]).toEqual([calls, calls]);
  expect(await session.events(["execution.started"])).toHaveLength(words.length);
  expect(await stack.read(session.workspaceId, "/log")).toBe(words.map((word) => `${word}\n`).join(""));
  expect((await stack.admin.sessions.get(session.id)).costUsd).toBeCloseTo(ending.costUsd, 9);
  return events;
}

/** A replica that, for each session, does nothing more once `diesAt(sessionId, appended, moment)` has said so. */
async function mortalReplica(diesAt, tools = []) {
  const bus = await connectBus({ servers: [stack.nats.url], log: createLogger("agent", "silent") });
  const store = storeClient(bus);
  const events = new Events({ bus, store });
  const [appended, dead] = [new Map(), new Set()];
  const live = (sessionId, moment = undefined) => {
    if (moment && diesAt(sessionId, appended.get(sessionId) ?? 0, moment)) dead.add(sessionId);
    if (dead.has(sessionId)) throw new BelayError("conflict", "this replica has died");
  };
  const appendAfter = events.appendAfter.bind(events);
  events.appendAfter = async (event, after) => {
    live(event.sessionId, "before the next");
    const cursor = await appendAfter(event, after);
    appended.set(event.sessionId, (appended.get(event.sessionId) ?? 0) + 1);
    live(event.sessionId, "straight after");
    return cursor;
  };
  const getSession = async (request) => live(request.sessionId) ?? store.getSession(request);
  const environment = { ...model.environment, BELAY_MODEL_BACKOFF_MS: "1" };
  const agent = new Agent({
    store: { ...store, getSession },
    events,
    bash: new BashClient({ store, events }),
    environment,
    tools,
  });
  const jobs = await agent.start();
  return {
    dead,
    stop: () =>
      jobs
        .stop()
        .then(() => agent.close())
        .then(() => bus.close()),
  };
}

test("from every prefix of a run's log, a new replica finishes with one valid history and no command run twice", async () => {
  const failed = new Set();
  const script = ({ tools, messages }) => {
    const text = messages.map((message) => message.text).join("\n");
    if (tools.length === 0) return { text: "I appended a and b." };
    if (text.includes("I appended")) return { text: "Done." };
    if (!failed.has(text) && failed.add(text)) return { text: "Half", fault: "overloaded" };
    return { thinking: "Hm.", text: "Appending.", calls: [append("a"), append("b")], usage: { input: 150_000 } };
  };
  const recorded = await open(script, { budgetUsd: 1000 });
  const deaths = new Map();
  const replica = await mortalReplica((id, appended, moment) => deaths.get(id) === `${appended} ${moment}`);
  onTestFinished(() => replica.stop());
  await recorded.run(recorded.id);
  const types = (await expectOneHistory(recorded, ["a", "b"])).map(({ type }) => type);
  expect(types).toEqual(expect.arrayContaining(["turn.discarded", "context.compacted"]));

  // Dying before the next event leaves the same prefix as dying straight after the last, but with what lay between done.
  const moments = types.flatMap((_, length) => [
    `${length} before the next`,
    ...(["turn.started", "tool.called"].includes(types[length - 1]) ? [`${length} straight after`] : []),
  ]);
  const sessions = [];
  for (const moment of moments) {
    const session = await stack.session(await stack.workspace(), { agentId: recorded.agentId });
    deaths.set(session.id, moment);
    sessions.push(session);
    await stack.admin.sessions.send(session.id, session.id);
  }
  await expect.poll(() => replica.dead.size).toBe(moments.length);
  await replica.stop();
  const successor = await stack.start("agent");
  onTestFinished(() => successor.stop());
  for (const session of sessions) await expectOneHistory(session, ["a", "b"]);
});

test("wherever a parent or its sub-agent dies, one sub-agent is opened, and its work is done and merged once", async () => {
  const script = byTask({ Go: making(call("delegate", { task: "A" })), A: making(append("once")) });
  // Around the parent's tool.called and tool.finished, and as the child ends, before it has woken its parent.
  const moments = ["5 before the next", "6 straight after", "6 before the next", "7 straight after"];
  const sessions = await Promise.all([...moments, "child"].map(() => open(script, { tools: { delegate: true } })));
  const replica = await mortalReplica((id, appended, moment) => {
    const index = sessions.findIndex((session) => session.id === id);
    return `${appended} ${moment}` === (index < 0 ? isLast && "11 straight after" : moments[index]);
  });
  let isLast = false;
  onTestFinished(() => replica.stop());
  for (const [index, { id }] of sessions.entries()) {
    isLast = index === moments.length;
    await stack.admin.sessions.send(id, "Go");
    await expect.poll(() => replica.dead.size).toBe(index + 1);
  }
  const lastEvents = [...replica.dead].map(async (sessionId) => {
    const { data } = await stack.admin.events.list({ sessionId });
    return data.findLast(({ type }) => channelOf(type) === "run").type;
  });
  expect(await Promise.all(lastEvents)).toEqual([
    ...["turn.finished", "tool.called", "tool.called", "tool.finished", "run.finished"],
  ]);
  await replica.stop();
  const successor = await stack.start("agent");
  onTestFinished(() => successor.stop());
  for (const { id, workspaceId, until } of sessions) {
    expect((await until("run.finished")).data).toMatchObject({ reason: "success", commits: [expect.any(String)] });
    expect((await stack.admin.sessions.list({ parentSessionId: id })).data).toHaveLength(1);
    expect(await stack.read(workspaceId, "/log")).toBe("once\n");
  }
});

test("a tool that always throws gets an error result, and a source of tools that does ends the run", async () => {
  const fail = () => Promise.reject(new TypeError("a bug"));
  const broken = { name: "broken", description: "Throws.", inputSchema: { type: "object" }, run: fail };
  const replica = await mortalReplica(
    () => false,
    [async (_session, agent) => (agent.name === "no tools" ? fail() : [broken])],
  );
  onTestFinished(() => replica.stop());
  const script = [{ calls: [{ name: "broken", input: {} }] }, { text: "Done." }];
  const [calling, toolless] = await Promise.all(
    [{}, { name: "no tools" }].map(async (agent) => (await open(script, agent)).run("Go.")),
  );
  expect([dataOf(calling, "tool.finished"), endOf(calling)]).toMatchObject([
    [{ isError: true }],
    { reason: "success" },
  ]);
  expect(endOf(toolless)).toMatchObject({ reason: "error", error: { code: "internal" } });
});

/** Starts a run on a replica in a process of its own, and a second replica once `ready` has resolved. */
async function withTwoReplicas(session, ready) {
  const owner = startBelay(["serve", "agent"], { env: stack.settings });
  onTestFinished(() => void owner.child.kill("SIGCONT"));
  await stack.admin.sessions.send(session.id, "Go.");
  await ready();
  const second = await stack.start("agent");
  onTestFinished(() => second.stop());
  return { owner, second };
}

test("an owner that is paused past its lease and then resumed leaves one history", async () => {
  const stale = gate({ calls: [append("stale")] });
  const session = await open(inOrder(stale.held, { calls: [append("fresh")] }, { text: "Done." }));
  const { owner, second } = await withTwoReplicas(session, () => expect.poll(() => model.calls.length).toBe(1));
  owner.child.kill("SIGSTOP");
  stale.release();
  const history = await expectOneHistory(session, ["fresh"]);
  expect(dataOf(history, "turn.discarded")).toMatchObject([{ reason: "interrupted" }]);

  // Once the first replica has answered another message, it is past whatever it would do with its stale reply.
  await second.stop();
  owner.child.kill("SIGCONT");
  expect(endOf(await session.run("Again.")).summary).toBe("Done.");
  const after = await runLog(session);
  expect(after.slice(0, history.length + 1)).toMatchObject([...history, { type: "run.started" }]);
  expect(JSON.stringify(after)).not.toContain("stale");
  expect(await stack.read(session.workspaceId, "/log")).toBe("fresh\n");
});

test("a command outlives the replica that began it, and the next one takes its result", async () => {
  const held = await makeGate();
  const script = [{ bash: `${held.wait}; echo once >> log` }, { text: "Done." }];
  const session = await open(script, {}, { workspace: held.options });
  const { owner } = await withTwoReplicas(session, held.reached);
  await owner.stop("SIGKILL");
  held.open();
  await expectOneHistory(session, ["once"]);
  expect(model.calls).toHaveLength(2);
});

test("on a repository, two sub-agents follow its AGENTS.md at once, outlive the agent service, and one revert undoes them", async () => {
  const killed = gate(undefined);
  const editing = (path) => (request) => {
    const [, mark] = /Begin each file with (.*)/.exec(request.system);
    const edit = call("edit", {
      file_path: path,
      old_string: 'import { z } from "zod";',
      new_string: `${mark}\nimport { z } from "zod";`,
    });
    return making(["git status --short", edit], () => killed.held)(request);
  };
  const paths = ["src/runs.ts", "src/places.ts"];
  const script = byTask({
    "Go.": making(
      paths.map((task) => call("delegate", { task })),
      "git status --short",
    ),
    ...Object.fromEntries(paths.map((path) => [path, editing(path)])),
  });
  const workspace = { files: { "/AGENTS.md": "Begin each file with // reviewed\n" } };
  const session = await open(script, { tools: { delegate: true } }, { workspace });
  const { workspaces, sessions } = stack.admin;
  await workspaces.importArchive(session.workspaceId, execFileSync("git", ["archive", "HEAD:shared/protocol"]));
  const { sync } = await session.exec(
    "git init -q && git add . && git -c user.name=a -c user.email=a@b commit -qm first",
  );

  const { owner } = await withTwoReplicas(session, () =>
    expect.poll(() => model.calls.filter(({ turn }) => turn === 1).length).toBe(2),
  );
  await owner.stop("SIGKILL");
  killed.release();
  const { data, runId } = await session.until("run.finished");
  expect([data.reason, model.calls.at(-1).messages.at(-1).text]).toEqual([
    "success",
    expect.stringMatching(/^ M src\/places.ts\n M src\/runs.ts\n/),
  ]);
  for (const path of paths)
    expect((await stack.read(session.workspaceId, `/${path}`)).match(/reviewed/g)).toHaveLength(1);
  await sessions.revert(session.id, runId);
  expect((await workspaces.diff(session.workspaceId, { from: sync.commit })).data).toEqual([]);
});
