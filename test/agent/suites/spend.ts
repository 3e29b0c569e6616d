import { expect, test } from "vitest";
import { model, open, stack } from "../rig.ts";
import { dataOf, endOf, gate, using } from "../scripts.ts";

/** Only its output costs anything: a dollar for a thousand tokens. */
const METERED = using("ollama", "metered", { maxOutputTokens: 1000, maxTurns: 50 });

const free = { calls: [{ name: "nothing", input: {} }] };
/** Uses all the output that it is allowed. */
const spendthrift = ({ body }) => ({ ...free, usage: { output: body.max_tokens } });
const total = (events) => dataOf(events, "cost.recorded").reduce((sum, { costUsd }) => sum + costUsd, 0);

test.for([
  [using("anthropic", "claude-haiku-4-5"), (1000 * 1 + 7000 * 0.1 + 2000 * 1.25 + 500 * 5) / 1e6],
  [using("groq", "llama-3.3-70b-versatile"), (10_000 * 0.59 + 500 * 0.79) / 1e6],
  [using("openai", "gpt-5-mini"), (3000 * 10 + 7000 * 1 + 500 * 100) / 1e6],
])("%j is charged at its rates for cached and other tokens", async ([agent, costUsd]) => {
  const session = await open(
    [{ text: "Hi.", usage: { input: 10_000, cached: 7000, cacheWrite: 2000, output: 500 } }],
    agent,
  );
  expect(dataOf(await session.run("Hi."), "cost.recorded")).toMatchObject([
    { costUsd: expect.closeTo(costUsd, 9), estimated: false },
  ]);
  expect((await stack.admin.sessions.get(session.id)).costUsd).toBeCloseTo(costUsd, 9);
});

test.for([null, { input: 0, output: 0 }])("usage of %j is estimated, never zero", async (usage) => {
  const session = await open([{ text: "x".repeat(300), usage }], using("groq", "llama-3.3-70b-versatile"));
  const [cost] = dataOf(await session.run("Hi."), "cost.recorded");
  expect(cost).toMatchObject({ estimated: true, usage: { outputTokens: 100 } });
  expect(cost.usage.inputTokens).toBeGreaterThan(500);
  expect(cost.costUsd).toBeGreaterThan(0);
});

test("an unpriced model costs null, and is refused under a budget", async () => {
  const agent = using("ollama", "llama3");
  expect(endOf(await (await open([{ text: "Hi." }], agent)).run("Hi."))).toMatchObject({
    reason: "success",
    costUsd: null,
  });
  const { error } = endOf(await (await open([], agent, { budgetUsd: 5 })).run("Hi."));
  expect(error).toEqual({ code: "unpriced_model", message: expect.stringMatching(/BELAY_MODELS.*"ollama\/llama3"/) });
  expect(model.calls).toHaveLength(1);
});

test("a session's budget shortens the last call to what is left, and then ends every run", async () => {
  const session = await open(spendthrift, METERED, { budgetUsd: 2.5 });
  const events = await session.run("Spend.");
  expect(model.calls.map(({ body }) => body.max_tokens)).toEqual([1000, 1000, 500]);
  expect(endOf(events)).toMatchObject({
    reason: "budget",
    costUsd: 2.5,
    error: {
      code: "budget_exceeded",
      message: expect.stringContaining("session has spent $2.5 of its budget of $2.5"),
    },
  });
  expect(endOf(await session.run("More.")).reason).toBe("budget");
  expect(model.calls).toHaveLength(3);
});

test("a prompt that alone would cost more than is left is not sent", async () => {
  const session = await open([], { budgetUsd: 0.05 });
  expect(endOf(await session.run("x".repeat(200_000))).reason).toBe("budget");
  expect(model.calls).toEqual([]);
});

test("an agent's budget holds over many sessions on two replicas, and deleting them refunds nothing", async () => {
  const second = await stack.start("agent");
  const first = await open(spendthrift, { ...METERED, budgetUsd: 7 });
  const { agentId, workspaceId } = first;
  const sessions = [
    first,
    ...(await Promise.all(Array.from({ length: 9 }, () => stack.session(workspaceId, { agentId })))),
  ];
  const runs = await Promise.all(sessions.map((session) => session.run("Spend.")));
  await second.stop();

  expect(runs.map((events) => endOf(events).reason)).toEqual(Array(10).fill("budget"));
  expect([model.calls.length, total(runs.flat())]).toEqual([7, 7]);
  await stack.admin.workspaces.delete(workspaceId);
  expect(await stack.admin.agents.budget(agentId)).toEqual({ budgetUsd: 7, spentUsd: 7 });
  const later = await stack.session(await stack.workspace(), { agentId });
  expect(endOf(await later.run("Spend.")).reason).toBe("budget");
  await stack.admin.agents.update(agentId, { budgetUsd: 8 });
  expect(total(await later.run("Spend."))).toBe(1);
});

test("a call waits for what another holds, and is made if that one leaves enough", async () => {
  const slow = gate({ text: "Cheap." });
  const first = await open(() => slow.held, { ...METERED, budgetUsd: 1.5 });
  const second = await stack.session(first.workspaceId, { agentId: first.agentId });
  const running = [first.run("One.")];
  await expect.poll(() => model.calls.length).toBe(1);
  running.push(second.run("Two."));
  await second.until("inbox.read");
  slow.release();

  const [one, two] = await Promise.all(running);
  expect([endOf(one).reason, endOf(two).reason]).toEqual(["success", "success"]);
  const cursorOf = (events, wanted) => events.find(({ type }) => type === wanted).cursor;
  expect(cursorOf(two, "turn.started")).toBeGreaterThan(cursorOf(one, "cost.recorded"));
});

test("a budget set in mid-run stops that run", async () => {
  const session = await open(async (call) => {
    await stack.admin.agents.update(session.agentId, { budgetUsd: 1 });
    return spendthrift(call);
  }, METERED);
  expect(endOf(await session.run("Spend."))).toMatchObject({ reason: "budget", costUsd: 1 });
});

test("spend is reported in all, by group and over time, and an actor sees only its own", async () => {
  const permissions = ["carol", "dave"].map((actor) => ({ actor, scope: "/", mode: "commit" }));
  const carol = await open(() => ({ text: "Hi.", usage: { output: 1000 } }), METERED, {
    actor: "carol",
    workspace: { permissions, tenantId: "acme" },
  });
  const { workspaceId, agentId } = carol;
  const dave = await stack.session(workspaceId, { agentId, actor: "dave" });
  for (const session of [carol, carol, dave]) await session.run("Hi.");
  await stack.admin.sessions.setModel(dave.id, { model: "llama3" });
  await dave.run("Hi.");
  const spend = async (query, client = stack.admin) => (await client.agents.spend({ workspaceId, ...query })).data;

  expect(await spend({ tenantId: "acme" })).toMatchObject([
    { time: null, key: null, calls: 4, unpricedCalls: 1, costUsd: 3, usage: { inputTokens: 400, outputTokens: 4000 } },
  ]);
  expect(await spend({ groupBy: "session" })).toMatchObject([
    { key: carol.id, costUsd: 2 },
    { key: dave.id, costUsd: 1 },
  ]);
  expect(await spend({ groupBy: "model", limit: 1, after: "1" })).toMatchObject([{ key: "ollama/llama3", costUsd: 0 }]);
  const days = await spend({ interval: "day", groupBy: "agent", from: "2020-01-01" });
  expect(days[0]).toMatchObject({ key: agentId, time: expect.stringMatching(/T00:00:00.000Z$/) });
  expect(await spend({ to: "2020-01-01T00:00:00+02:00" })).toEqual([]);
  expect(await spend({ actor: "carol" }, await stack.clientFor("dave"))).toMatchObject([{ calls: 2, costUsd: 1 }]);
  await expect(spend({ from: "yesterday" })).rejects.toMatchObject({ code: "invalid_request" });
});
