import { once } from "node:events";
import { get } from "node:http";
import { connect, createServer } from "node:net";
import { connectBus, Events } from "@belay/bus";
import { newEvent } from "@belay/protocol";
import { storeClient } from "@belay/remotes";
import { onTestFinished } from "vitest";
import { ADMIN_TOKEN, conveniences } from "../support/stack.ts";

/** One more gateway for the length of a test. */
export async function replica(stack, settings = {}) {
  const gateway = await stack.start("gateway", settings);
  onTestFinished(() => gateway.stop());
  return { ...gateway, ...conveniences(`http://127.0.0.1:${gateway.status().details.port}`, ADMIN_TOKEN) };
}

/** An event stream as it is on the wire. */
export async function openStream(url, { token = ADMIN_TOKEN, headers = {} } = {}) {
  const request = get(url, {
    agent: false,
    headers: { accept: "text/event-stream", ...(token && { authorization: `Bearer ${token}` }), ...headers },
  });
  onTestFinished(() => void request.destroy());
  const [response] = await once(request, "response");
  const stream = { response, text: "", ended: false, close: () => request.destroy() };
  request.on("error", () => {});
  response.on("error", () => {}).on("close", () => (stream.ended = true));
  response.setEncoding("utf8").on("data", (text) => (stream.text += text));
  const frames = () => stream.text.split("\n\n").slice(0, -1);
  const events = () => frames().flatMap((frame) => /^data: (.*)$/m.exec(frame)?.slice(1) ?? []);
  return Object.assign(stream, { frames, events: () => events().map((data) => JSON.parse(data)) });
}

/** The log as a service sees it, with a way to make a session say any number of things. */
export async function logOf(stack) {
  const bus = await connectBus({ servers: stack.nats.url });
  onTestFinished(() => bus.close());
  const events = new Events({ bus, store: storeClient(bus) });
  const say = ({ id: sessionId, workspaceId, actor }, text) =>
    events.append(
      newEvent({ workspaceId, tenantId: null, sessionId, actor }, "text.delta", {
        turnId: "turn_1",
        channel: "assistant",
        text,
      }),
    );
  return { bus, events, say };
}

/** A load balancer that takes its targets in turn, and cuts each connection after `allowance()` bytes of answer. */
export async function unreliableProxy(urls, allowance = () => Number.POSITIVE_INFINITY) {
  const sockets = new Set();
  const proxy = { url: "", connections: 0, cuts: 0, severAll: () => sockets.forEach((each) => void each.destroy()) };
  const server = createServer((client) => {
    const target = connect(Number(new URL(urls[proxy.connections++ % urls.length]).port), "127.0.0.1");
    let left = allowance();
    sockets.add(client);
    client.on("error", () => {}).on("close", () => sockets.delete(client) && target.destroy());
    target.on("error", () => {}).on("close", () => client.end());
    client.pipe(target).on("data", (bytes) => {
      client.write(bytes.subarray(0, Math.min(left, bytes.length)));
      left -= bytes.length;
      if (left > 0) return;
      proxy.cuts++;
      target.destroy();
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    proxy.severAll();
  });
  return Object.assign(proxy, { url: `http://127.0.0.1:${server.address().port}` });
}

export async function failureOf(response) {
  return { status: response.status, ...(await response.json()).error };
}
