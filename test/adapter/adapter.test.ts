import { once } from "node:events";
import { connect, createServer } from "node:net";
import { gatewayDriver, NativeAdapter } from "@belay/adapter";
import { BelayClient } from "@belay/client";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { startModel } from "../support/scripted-model.ts";
import { ADMIN_TOKEN, useStack } from "../support/stack.ts";
import { gate } from "../team/team-stack.ts";
import { adapterContract, START, until } from "./contract.ts";
import { memoryDrivers } from "./memory-driver.ts";

const model = await startModel();
const stack = useStack(() => model.environment);
afterAll(() => model.close());

describe("on a driver in memory", () => {
  adapterContract(async (ask) => memoryDrivers(ask, new Map([["a.txt", "alpha"]])));
});

describe("on gatewayDriver", () => {
  adapterContract(async (ask) => {
    model.script = ask;
    const workspaceId = await stack.workspace({ files: { "/a.txt": "alpha" } });
    return gatewayDriver({ client: await stack.clientFor("alice"), workspaceId });
  });

  async function adapterFor({ workspace = {}, ...options } = {}) {
    const workspaceId = await stack.workspace(workspace);
    return { workspaceId, adapter: new NativeAdapter(gatewayDriver({ client: stack.admin, workspaceId, ...options })) };
  }

  test("a dropped connection is resumed by cursor, with nothing lost or repeated", async () => {
    const sockets = new Set();
    const proxy = createServer((socket) => {
      const upstream = connect(Number(new URL(stack.url).port), "127.0.0.1");
      for (const each of [socket, upstream]) sockets.add(each.on("error", () => each.destroy()));
      socket.pipe(upstream).pipe(socket);
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    const cut = () => {
      for (const socket of sockets) socket.destroy();
    };
    onTestFinished(() => void proxy.close() ?? cut());
    const point = gate();
    model.script = async ({ turn }) =>
      turn === 0 ? { text: "One.", bash: "true" } : point.pass().then(() => ({ text: "Two." }));
    const client = new BelayClient({ url: `http://127.0.0.1:${proxy.address().port}`, token: ADMIN_TOKEN });
    const { adapter } = await adapterFor({ client });
    const events = adapter.events(await adapter.start({}, START));
    const before = await until(events, "tool-result");
    cut();
    point.open();
    expect([...before, ...(await until(events))].map(({ kind, text }) => text ?? kind)).toEqual([
      ...["status", "One.", "cost", "tool-call", "tool-result"],
      ...["Two.", "cost", "done"],
    ]);
  });

  test("a draft is the run's worktree: its commands and its context files leave the head alone", async () => {
    const point = gate();
    model.script = async ({ turn }) =>
      turn === 0 ? point.pass().then(() => ({ bash: "cp brief.md out.md" })) : { text: "Done." };
    const { adapter, workspaceId } = await adapterFor({ draft: true });
    const run = await adapter.start({}, START);
    await adapter.writeContext(run, "brief.md", "the brief");
    await expect(adapter.writeContext(run, "../outside", "x")).rejects.toThrow("must not contain ..");
    point.open();
    await until(adapter.events(run));
    expect((await stack.admin.workspaces.tree(workspaceId)).data).toEqual([]);
    await stack.admin.sessions.merge(run.runId, (await stack.admin.sessions.diff(run.runId)).to);
    expect(await stack.read(workspaceId, "/out.md")).toBe("the brief");
  });

  test("a call waits for its approval, and a denial is policy_denied", async () => {
    model.script = [{ bash: "rm -r src" }, { text: "Then I will not." }];
    const { adapter } = await adapterFor({ workspace: { settings: { approval: { default: "ask" } } } });
    const run = await adapter.start({}, START);
    const events = adapter.events(run);
    await until(events, "tool-call");
    await expect(adapter.start({}, { ...START, childToolBlocklist: ["bash"] })).rejects.toThrow("only when idle");
    for await (const { data } of stack.admin.events.follow({ sessionId: run.runId, types: ["approval.requested"] })) {
      await stack.admin.approvals.decide(data.approvalId, { decision: "deny" });
      break;
    }
    expect((await until(events, "error")).at(-1)).toMatchObject({ code: "policy_denied", fatal: false });
    expect((await until(events)).at(-1).reason).toBe("success");
  });

  test.each([
    [{ maxTurns: 1 }, [{ kind: "done", reason: "max_turns", summary: "Working.", costUsd: expect.any(Number) }]],
    [
      { budgetUsd: 0.000001 },
      [
        { kind: "error", code: "budget_exceeded", fatal: true },
        { kind: "done", reason: "error" },
      ],
    ],
  ])("a stored agent with %j ends on its limit", async (config, ending) => {
    model.script = () => ({ text: "Working.", calls: [{ name: "list_tasks", input: {} }] });
    const { id: agentId } = await stack.admin.agents.create(config);
    const { adapter } = await adapterFor();
    const events = await until(adapter.events(await adapter.start({}, { ...START, agentId })));
    expect(events.slice(-ending.length)).toMatchObject(ending);
  });

  test("a key is one session of one actor, however many starts race for it", async () => {
    model.script = () => ({ text: "Done." });
    const permissions = ["alice", "bob"].map((actor) => ({ actor, scope: "/", mode: "commit" }));
    const { adapter, workspaceId } = await adapterFor({ workspace: { permissions } });
    await expect(adapter.start({}, START)).rejects.toThrow("has 2 actors; pass { actor }");
    const open = async (actor) => (await stack.admin.sessions.create({ workspaceId, actor, key: "k" })).id;
    const [bobs, ...alices] = await Promise.all(["bob", "alice", "alice", "alice"].map(open));
    expect(new Set(alices).size).toBe(1);
    expect(alices).not.toContain(bobs);
    await stack.admin.sessions.delete(bobs);
    expect(await open("bob")).not.toBe(bobs);
  });

  test("a run that can no longer be followed ends in an error, not in silence", async () => {
    model.script = () => ({ text: "Done." });
    const { id, token } = await stack.admin.tokens.create({ actor: "alice" });
    const { adapter } = await adapterFor({ client: new BelayClient({ url: stack.url, token }) });
    const run = await adapter.start({}, START);
    await stack.admin.tokens.revoke(id);
    expect(await until(adapter.events(run))).toMatchObject([
      { code: "unauthenticated", fatal: true },
      { reason: "error" },
    ]);
  });
});
