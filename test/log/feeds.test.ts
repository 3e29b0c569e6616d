import { EVENT_STREAM, newEvent } from "@belay/protocol";
import { afterAll, expect, test } from "vitest";
import { loseVolume, untilArchived, watchStream } from "../operations/nats-faults.ts";
import { startModel } from "../support/scripted-model.ts";
import { conveniences, useStack } from "../support/stack.ts";

const model = await startModel([{ bash: "echo private" }, { text: "Done." }]);
afterAll(model.close);
const stack = useStack(() => ({ ...model.environment, BELAY_LOG_LEVEL: "silent", BELAY_STREAM_MB: "8" }));

const add = (name, narrowing) => stack.admin.subscribers.create({ name, direct: true, ...narrowing });

/** Takes and acknowledges messages up to the one with the id of `last`. */
async function readUpTo({ consumer }, last) {
  const { bus } = await watchStream(stack);
  const reader = await bus.jetstream.consumers.get(EVENT_STREAM, consumer);
  const events = [];
  while (events.at(-1)?.id !== last.id) {
    const message = await reader.next();
    events.push(message.json());
    await message.ackAck();
  }
  return events;
}

async function costsOfRun(tenantId) {
  const session = await stack.session(await stack.workspace({ tenantId }));
  return (await session.run("Something private.")).filter(({ type }) => type === "cost.recorded");
}

test("a direct subscriber gets only its types and its tenant's events, earlier ones too, and no one else sees a copy", async () => {
  const earlier = await costsOfRun("acme");
  const billing = await add("billing", { types: ["cost.recorded"] });
  const acme = await add("acme-billing", { types: ["cost.recorded"], tenantId: "acme" });
  const [globex, everything] = [await add("globex", { tenantId: "globex" }), await add("everything", {})];
  const [theirs, later] = [await costsOfRun("globex"), await costsOfRun("acme")];

  expect(await readUpTo(billing, later[1])).toEqual([...earlier, ...theirs, ...later]);
  expect(await readUpTo(acme, later[1])).toEqual([...earlier, ...later]);
  const { data: log } = await stack.admin.events.list({ limit: 1000 });
  const upTo = (last) => log.filter(({ cursor }) => cursor <= last.cursor);
  expect(await readUpTo(globex, theirs[1])).toEqual(upTo(theirs[1]).filter(({ tenantId }) => tenantId === "globex"));
  expect(await readUpTo(everything, later[1])).toEqual(upTo(later[1]).map(({ cursor: _, ...event }) => event));

  const { stream } = await watchStream(stack);
  for (const { id } of [billing, acme, globex, everything]) await stack.admin.subscribers.revoke(id);
  expect(await stream.subjects("belay.events.*.*.*.*")).toEqual([]);
});

test("a tenant's admin cannot make a direct subscriber", async () => {
  const { admin } = conveniences(stack.url, (await stack.admin.tokens.create({ tenantId: "acme" })).token);
  await expect(admin.subscribers.create({ name: "own", direct: true })).rejects.toMatchObject({ code: "forbidden" });
});

test("a subscriber that is away while more than the stream's size goes by holds little of it, and misses nothing", async () => {
  const { stream } = await watchStream(stack);
  const away = await add("away", { types: ["workspace.updated"] });
  const origin = { workspaceId: await stack.workspace(), tenantId: null };
  const events = Array.from({ length: 100 }, () =>
    newEvent(origin, "workspace.updated", { name: "x".repeat(100_000) }),
  );
  for (const event of events) await stream.append(event, null, {});
  await expect.poll(async () => (await stream.state()).bytes).toBeLessThan(4 * 2 ** 20);

  expect((await readUpTo(away, events.at(-1))).map(({ id }) => id)).toEqual(events.map(({ id }) => id));
});

test("what a subscriber had not acknowledged when NATS lost its volume comes again", async () => {
  const { bus, stream } = await watchStream(stack);
  const subscriber = await add("patient", { types: ["cost.recorded"], tenantId: "initech" });
  const consumer = () => bus.manager.consumers.info(EVENT_STREAM, subscriber.consumer);
  const costs = await costsOfRun("initech");
  await expect.poll(consumer).toMatchObject({ num_pending: 2 });
  await untilArchived(stack, stream);
  const { created } = await consumer();

  loseVolume(stack);
  await expect.poll(async () => (await consumer()).created).not.toBe(created);
  expect(await readUpTo(subscriber, costs[1])).toEqual(costs);
});
