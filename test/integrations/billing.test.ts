import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { connectBus } from "@belay/bus";
import { paginate } from "@belay/client";
import { EVENT_STREAM } from "@belay/protocol";
import { Ajv2020 } from "ajv/dist/2020.js";
import { afterAll, expect, onTestFinished, test } from "vitest";
import schema from "../../docs/events.schema.json" with { type: "json" };
import { scratchDirectory } from "../support/scratch.ts";
import { startModel } from "../support/scripted-model.ts";
import { collect, startStack, useStack } from "../support/stack.ts";
import { addDirectSubscriber, startExample } from "./support.ts";

const RUNS = 50;
const KILLS = 3;
const TENANTS = ["acme", "globex"];
const PRICED = { primaryProvider: "anthropic", primaryModel: "claude-haiku-4-5" };

const model = await startModel();
afterAll(model.close);
const stack = useStack(() => ({ ...model.environment, BELAY_MODEL_BACKOFF_MS: "1" }));

/** The example, on a ledger that outlives it. `totals` is the last that it printed. */
function startBilling(ledger, environment) {
  const billing = startExample("billing.js", [ledger], environment);
  const totals = () => JSON.parse(billing.output.stdout.split("\n").at(-2) ?? '{ "calls": -1 }');
  return { ...billing, totals };
}

function entriesIn(ledger) {
  const whole = readFileSync(ledger, "utf8").match(/^.*(?=;$)/gm);
  return whole.map((line) => JSON.parse(line));
}

async function bus({ nats }) {
  const connected = await connectBus({ servers: nats.url });
  onTestFinished(() => connected.close());
  return connected;
}

test("killed again and again during 50 concurrent runs with retries and forks, billing ends with the recorded total", async () => {
  const credentials = await addDirectSubscriber(stack, "billing", "--types", "cost.recorded");
  const { manager } = await bus(stack);
  // What a life had in hand comes again after a second, not ten.
  await manager.consumers.update(EVENT_STREAM, credentials.NATS_CONSUMER, { ack_wait: 1e9 });
  const ledger = join(scratchDirectory(), "billing.ledger");
  const { id: agentId } = await stack.admin.agents.create(PRICED);
  const workspaces = await Promise.all(TENANTS.map((tenantId) => stack.workspace({ tenantId })));

  // All the runs wait at the model. A share of them is let go for each life of billing. Every fifth fails once.
  const waiting = new Set();
  const release = [];
  const shares = Array.from({ length: KILLS + 1 }, () => new Promise((resolve) => release.push(resolve)));
  model.script = async ({ messages, turn }) => {
    const n = Number(messages[0].text);
    const isFirstAttempt = !waiting.has(n);
    waiting.add(n);
    await shares[n % shares.length];
    if (isFirstAttempt && n % 5 === 0) return { text: "Half an ans", fault: "overloaded" };
    return turn === 0 && n % 10 === 1 ? { bash: "date > now.txt" } : { text: "Done." };
  };
  const runs = Promise.all(
    Array.from({ length: RUNS }, async (_, n) => {
      const session = await stack.session(workspaces[n % 2], { agentId });
      const endings = [(await session.run(String(n))).at(-1)];
      if (n % 4 === 0) {
        const fork = await stack.admin.sessions.fork(session.id);
        endings.push((await collect(stack.admin.run(fork.id, "And again."))).at(-1));
      }
      return endings.map(({ data }) => data.reason);
    }),
  );

  await expect.poll(() => waiting.size).toBe(RUNS);

  // Each of these lives ends the moment that it has billed something, with deliveries still in hand.
  for (let life = 0, billed = 0; life < KILLS; life++) {
    const billing = startBilling(ledger, credentials);
    billing.child.stdout.on("data", () => billing.totals().calls > billed && billing.child.kill("SIGKILL"));
    release[life]();
    expect(await billing.ended).toMatchObject({ code: null, stderr: "" });
    billed = entriesIn(ledger).length;
  }
  appendFileSync(ledger, '\n{"id":"ev_cut-short-by-a-power-cut","costUsd":1');
  const billing = startBilling(ledger, credentials);
  release[KILLS]();

  expect(new Set((await runs).flat())).toEqual(new Set(["success"]));
  const consumer = () => manager.consumers.info(EVENT_STREAM, credentials.NATS_CONSUMER);
  await expect.poll(consumer).toMatchObject({ num_pending: 0, num_ack_pending: 0 });

  const log = await collect(paginate((page) => stack.admin.events.list({ ...page, limit: 1000 })));
  const costs = log.filter(({ type }) => type === "cost.recorded");
  expect(costs).toHaveLength(RUNS + 10 /* retries */ + 5 /* commands */ + 13 /* forks */);
  expect(model.calls).toHaveLength(costs.length);
  await expect.poll(() => billing.totals().calls).toBe(costs.length);
  const bill = (entries) => entries.map(({ id, costUsd }) => `${id} ${costUsd}`).sort();
  expect(bill(entriesIn(ledger))).toEqual(bill(costs.map(({ id, data }) => ({ id, costUsd: data.costUsd }))));
  for (const tenantId of TENANTS) {
    const [{ costUsd }] = (await stack.admin.agents.spend({ tenantId })).data;
    expect(costUsd).toBeGreaterThan(0);
    expect(billing.totals().usd[tenantId]).toBeCloseTo(costUsd, 9);
  }

  const valid = new Ajv2020({ strict: false }).compile(schema);
  expect(log.filter((event) => !valid(event))).toEqual([]);
});

test("billing that was away past the stream's retention catches up through the gateway", async () => {
  model.script = [{ text: "One." }, { text: "Two." }];
  const brief = await startStack({ ...model.environment, BELAY_STREAM_RETENTION_HOURS: "0.001" });
  onTestFinished(() => brief.stop());
  const credentials = await addDirectSubscriber(brief, "billing", "--types", "cost.recorded");
  const session = await brief.session(await brief.workspace(), {
    agentId: (await brief.admin.agents.create(PRICED)).id,
  });
  const missed = (await session.run("While billing is away.")).find(({ type }) => type === "cost.recorded");
  const { manager } = await bus(brief);
  await expect
    .poll(async () => (await manager.streams.info(EVENT_STREAM)).state.first_seq)
    .toBeGreaterThan(missed.cursor);

  const ledger = join(scratchDirectory(), "billing.ledger");
  const billing = startBilling(ledger, { ...credentials, BELAY_URL: brief.url });
  await expect
    .poll(async () => (await manager.consumers.info(EVENT_STREAM, credentials.NATS_CONSUMER)).num_waiting)
    .toBe(1);
  const live = (await session.run("Now that it is back.")).find(({ type }) => type === "cost.recorded");
  await expect.poll(() => billing.totals().calls).toBe(2);
  expect(entriesIn(ledger).map(({ id }) => id)).toEqual([missed.id, live.id]);
});
