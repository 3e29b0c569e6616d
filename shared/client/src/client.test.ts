import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { BelayClient, BelayError, paginate, RequestError } from "./index.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const failure = (status, code, headers = {}) => Response.json({ error: { code, message: "no" } }, { status, headers });
const event = (cursor, id = `ev_${cursor}`) => `id: ${cursor}\ndata: ${JSON.stringify({ cursor, id })}\n\n`;

/** A client whose requests get these answers in turn. An error stands for a broken connection. */
function answering(answers, options = {}) {
  const requests = [];
  const fetch = async (url, { headers }) => {
    requests.push({ url, ...headers, time: Date.now() });
    const answer = answers.shift() ?? new Error("connection refused");
    if (answer instanceof Error) throw answer;
    return answer;
  };
  return { requests, client: new BelayClient({ url: "http://belay.test/", token: "t", fetch, ...options }) };
}

async function outcomeOf(call) {
  const outcome = call.catch((error) => error);
  await vi.runAllTimersAsync();
  return outcome;
}

test("a POST is retried under one key, no sooner than the gateway asks, and the next call has another", async () => {
  const limited = failure(429, "rate_limited", { "retry-after": "7" });
  const { client, requests } = answering([new Error("reset"), limited, Response.json({ id: "a" }), Response.json({})]);
  expect(await outcomeOf(client.agents.create())).toEqual({ id: "a" });
  await client.agents.create();
  const keys = requests.map((request) => request["idempotency-key"]);
  expect(keys.map((key) => key === keys[0])).toEqual([true, true, true, false]);
  expect(requests[2].time - requests[1].time).toBe(7000);
});

test("retries are bounded, and end in an error that names the address", async () => {
  const { client, requests } = answering([]);
  const error = await outcomeOf(client.workspaces.list());
  expect(error).toBeInstanceOf(BelayError);
  expect(error).toMatchObject({
    code: "unavailable",
    message: "cannot reach Belay at http://belay.test: connection refused",
  });
  expect(requests).toHaveLength(5);
});

test("a refusal is thrown at once, with its code, status and request id", async () => {
  const { client, requests } = answering([failure(409, "conflict", { "x-request-id": "req_1" })]);
  const error = await outcomeOf(client.sessions.delete("ses_1"));
  expect(error).toBeInstanceOf(RequestError);
  expect([error.code, error.status, error.requestId, requests.length]).toEqual(["conflict", 409, "req_1", 1]);
});

test.for([
  [502, "unavailable"],
  [413, "too_large"],
  [404, "not_found"],
])("a proxy's page with status %i is %s", async ([status, code]) => {
  const { client } = answering([new Response("<html>", { status })], { retries: 0 });
  expect(await outcomeOf(client.agents.list())).toMatchObject({ code, status });
});

test("a body that is a stream is sent once", async () => {
  const { client, requests } = answering([]);
  await outcomeOf(client.workspaces.writeFile("ws_1", "/file", new Blob(["text"]).stream()));
  expect(requests).toHaveLength(1);
});

test("requests whose token is refused share one renewal, and a second refusal is final", async () => {
  const refused = () => failure(401, "unauthenticated");
  const token = vi.fn().mockReturnValueOnce("old").mockResolvedValue("new");
  const { client, requests } = answering([refused(), refused(), Response.json({}), refused()], { token });
  const outcomes = await Promise.all([client.tokens.self(), client.with({}).tokens.self()].map(outcomeOf));
  expect(requests.map(({ authorization }) => authorization.slice(7))).toEqual(["old", "old", "new", "new"]);
  expect(outcomes).toMatchObject([{}, { code: "unauthenticated" }]);
});

test("a signal stops the retries", async () => {
  const stop = new AbortController();
  const { client, requests } = answering([], { signal: stop.signal });
  const call = client.agents.list().catch((error) => error);
  await vi.advanceTimersByTimeAsync(1);
  stop.abort("enough");
  expect([await call, requests.length]).toEqual(["enough", 1]);
});

test("a long command is awaited through several requests with one key", async () => {
  const answers = ["queued", "running", "exited"].map((status) => Response.json({ status }));
  const { client, requests } = answering(answers);
  expect(await client.sessions.execute("ses_1", { command: "make" })).toEqual({ status: "exited" });
  expect(new Set(requests.map((request) => request["idempotency-key"])).size).toBe(1);
});

test("a stream that falls silent is resumed from its last whole event, and a repeated event is dropped", async () => {
  const silent = new ReadableStream({ start: (queue) => queue.enqueue(Buffer.from(`${event(1)}id: 2\ndata: {`)) });
  const answers = [new Response(silent), new Error("down"), new Response(event(2) + event(3, "ev_1") + event(4))];
  const { client, requests } = answering([...answers, failure(404, "not_found")]);
  const [cursors, connections] = [[], []];
  const follow = async () => {
    for await (const { cursor } of client.events.follow({ onConnection: (up) => connections.push(up) }))
      cursors.push(cursor);
  };
  expect(await outcomeOf(follow())).toMatchObject({ code: "not_found" });
  expect(cursors).toEqual([1, 2, 4]);
  expect(requests.map(({ url }) => url.split("=")[1])).toEqual(["0", "1", "1", "4"]);
  expect(connections).toEqual([true, false, false, true, false]);
});

test("paginate fetches every page", async () => {
  const { client, requests } = answering([
    Response.json({ data: [1, 2], next: "2" }),
    Response.json({ data: [3], next: null }),
  ]);
  const items = [];
  for await (const item of paginate((page) => client.sessions.list({ ...page, limit: 2 }))) items.push(item);
  expect([items, requests[1].url]).toEqual([[1, 2, 3], "http://belay.test/v1/sessions?after=2&limit=2"]);
});

test("mistakes are named, stray spaces are forgiven, and no value can reach another route", async () => {
  expect(() => new BelayClient({ url: "localhost:7400", token: "t" })).toThrow("url must be an address");
  expect(() => new BelayClient({ url: "http://belay.test" })).toThrow("token must be");
  const { client, requests } = answering([Response.json({})], { url: " http://belay.test/base/\n", token: "t\r\n" });
  for (const path of ["..", "/.."])
    await expect(async () => client.workspaces.deleteFile("ws_1", path)).rejects.toMatchObject({
      code: "invalid_request",
    });
  await client.sessions.get("../agents?");
  expect(requests).toMatchObject([
    { url: "http://belay.test/base/v1/sessions/..%2Fagents%3F", authorization: "Bearer t" },
  ]);
});
