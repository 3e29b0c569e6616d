import { connectBus } from "@belay/bus";
import { EVENT_STREAM, newEvent, subjects } from "@belay/protocol";
import { expect, onTestFinished, test } from "vitest";
import { collect, useStack } from "../support/stack.ts";
import { addDirectSubscriber, PATIENTLY, subscribe } from "./support.ts";

const stack = useStack();
const NO_WAIT = JSON.stringify({ batch: 1, no_wait: true });

async function operator() {
  const bus = await connectBus({ servers: stack.nats.url });
  onTestFinished(() => bus.close());
  return bus;
}

test("inside the stream's own account, a pull alone can purge it, by naming the purge as its reply subject", async () => {
  const { manager, jetstream, connection } = await operator();
  await manager.streams.add({ name: "CONTROL", subjects: ["control.*"] });
  await manager.consumers.add("CONTROL", {
    durable_name: "reader",
    filter_subject: "control.none",
    ack_policy: "explicit",
  });
  await jetstream.publish("control.kept", "precious");

  connection.publish("$JS.API.CONSUMER.MSG.NEXT.CONTROL.reader", NO_WAIT, { reply: "$JS.API.STREAM.PURGE.CONTROL" });
  await expect.poll(async () => (await manager.streams.info("CONTROL")).state.messages).toBe(0);
});

test("a direct subscriber cannot publish, purge, call a service or touch another consumer, by reply subjects either", async () => {
  const [own, other] = [await addDirectSubscriber(stack, "curious"), await addDirectSubscriber(stack, "neighbour")];
  const workspaceId = await stack.workspace({ files: { "/a": "a", "/b": "b" } });
  const { manager, connection: inside } = await operator();
  const pending = await (await subscribe(other)).consumer.next();
  await expect.poll(async () => (await stack.admin.events.list({ types: ["commit.created"] })).data).toHaveLength(2);
  const state = async () => {
    const { messages, first_seq, last_seq } = (await manager.streams.info(EVENT_STREAM)).state;
    const { delivered, num_ack_pending } = await manager.consumers.info(EVENT_STREAM, other.NATS_CONSUMER);
    const durable = (await collect(manager.consumers.list(EVENT_STREAM))).flatMap(
      ({ config }) => config.durable_name ?? [],
    );
    return {
      messages,
      first_seq,
      last_seq,
      delivered: delivered.consumer_seq,
      num_ack_pending,
      durable: durable.sort(),
    };
  };
  const before = await state();

  const forged = JSON.stringify(newEvent({ workspaceId, tenantId: null }, "workspace.deleted", {}));
  const victim = `${EVENT_STREAM}.${other.NATS_CONSUMER}`;
  const api = [
    [`STREAM.PURGE.${EVENT_STREAM}`, ""],
    [`STREAM.DELETE.${EVENT_STREAM}`, ""],
    [`STREAM.MSG.DELETE.${EVENT_STREAM}`, JSON.stringify({ seq: 1 })],
    [`CONSUMER.DELETE.${victim}`, ""],
    [`CONSUMER.MSG.NEXT.${victim}`, NO_WAIT],
    [`CONSUMER.INFO.${victim}`, ""],
    [`CONSUMER.DELETE.${EVENT_STREAM}.${own.NATS_CONSUMER}`, ""],
    [
      `CONSUMER.CREATE.${EVENT_STREAM}.mine`,
      JSON.stringify({ stream_name: EVENT_STREAM, config: { durable_name: "mine" } }),
    ],
  ];
  const forbidden = [
    ...api.flatMap(([call, body]) => ["$JS.API", own.NATS_API_PREFIX].map((prefix) => [`${prefix}.${call}`, body])),
    [subjects.events({ workspaceId, sessionId: null, channel: "workspace" }), forged],
    [subjects.call("store.workspace.delete"), JSON.stringify({ workspaceId })],
    [pending.msg.reply, "+ACK"],
    // What the neighbour's consumer hears as an acknowledgement, made to look like the newer form of one's own.
    [`$JS.ACK.${victim}.${EVENT_STREAM}.${own.NATS_CONSUMER}.1.1.1`, "+ACK"],
    ["canary", ""],
  ];
  const canary = inside.subscribe("canary");
  await inside.flush();

  const { connection, consumer, readUntil } = await subscribe(own);
  const overheard = connection.subscribe("belay.live.>");
  for (const [subject, body] of forbidden) {
    const answer = await connection.request(subject, body, PATIENTLY).then(
      (reply) => reply.json().error?.description,
      (error) => error.message,
    );
    expect(answer, subject).toMatch(/no responders|JetStream not enabled/);
  }
  const delivered = await consumer.next();
  const mine = `${EVENT_STREAM}.${own.NATS_CONSUMER}`;
  const allowed = [
    [`${own.NATS_API_PREFIX}.CONSUMER.INFO.${mine}`, ""],
    [`${own.NATS_API_PREFIX}.CONSUMER.MSG.NEXT.${mine}`, NO_WAIT],
    [delivered.msg.reply, "+ACK"],
    [delivered.msg.reply, `+NXT ${NO_WAIT}`],
  ];
  for (const [subject, body] of allowed) for (const [reply] of forbidden) connection.publish(subject, body, { reply });
  // The server takes one consumer's pulls in order, so an answer to this one means that it has dealt with the others.
  await connection.request(allowed[1][0], NO_WAIT, PATIENTLY).catch(() => {});
  await consumer.info();

  // Only a pull could have raised the neighbour's count of deliveries.
  expect(await state()).toEqual(before);
  // A pull with a forbidden reply subject may take the next event, which then has to come again.
  await manager.consumers.update(EVENT_STREAM, own.NATS_CONSUMER, { ack_wait: 0.5e9 });
  const later = await stack.workspace();
  await readUntil((event) => event.workspaceId === later);
  expect((await stack.admin.workspaces.get(workspaceId)).id).toBe(workspaceId);
  expect([canary.getReceived(), overheard.getReceived()]).toEqual([0, 0]);
});
