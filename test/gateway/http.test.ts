import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { limits } from "@belay/protocol";
import { describe, expect, test } from "vitest";
import { useStack } from "../support/stack.ts";
import { failureOf, openStream, replica } from "./support.ts";

const stack = useStack();
const newSession = async (files) => stack.session(await stack.workspace({ files }));

describe("requests", () => {
  test.for([
    ["an unknown route", "GET", "/v1/nothing", {}, 404, "not_found", "no route"],
    ["a broken escape", "GET", "/v1/workspaces/%zz", {}, 400, "invalid_request", "%zz"],
    ["a malformed id", "GET", "/v1/sessions/a.b", {}, 400, "invalid_request", "sessionId"],
    ["a limit out of range", "GET", "/v1/sessions?limit=0", {}, 400, "invalid_request", "limit"],
    ["no token", "GET", "/v1/sessions", { token: null }, 401, "unauthenticated", "Bearer"],
    ["broken JSON", "POST", "/v1/tokens", { body: '{"actor":' }, 400, "invalid_request", "not JSON"],
    [
      "Latin-1",
      "POST",
      "/v1/tokens",
      { body: Buffer.from('{"actor":"é"}', "latin1") },
      400,
      "invalid_request",
      "UTF-8",
    ],
    ["no body", "POST", "/v1/tokens", {}, 400, "invalid_request", "actor"],
    [
      "a misspelt field",
      "POST",
      "/v1/tokens",
      { json: { actor: "a", readonly: true } },
      400,
      "invalid_request",
      "readonly",
    ],
    [
      "a long key",
      "POST",
      "/v1/agents",
      { headers: { "idempotency-key": "k".repeat(256) } },
      400,
      "invalid_request",
      "255",
    ],
  ])("%s is answered in the one error shape", async ([, method, path, options, status, code, cause]) => {
    const response = await stack.request(method, path, options);
    expect(response.headers.get("x-request-id")).toMatch(/^req_/);
    expect([response.status, await response.json()]).toEqual([
      status,
      { error: { code, message: expect.stringContaining(cause) } },
    ]);
  });

  test.for([
    ["what is not HTTP", "hello\r\n\r\n", /^HTTP\/1.1 400 .*"code":"invalid_request"/s],
    ["a header without end", `GET / HTTP/1.1\r\nx: ${"x".repeat(17_000)}`, /^HTTP\/1.1 413 .*"code":"too_large"/s],
    [
      "a body past the limit, before it is sent",
      "POST /v1/agents HTTP/1.1\r\nhost: x\r\nauthorization: Bearer TOKEN\r\ncontent-length: 9000000\r\n\r\n",
      /^HTTP\/1.1 413 .*"code":"too_large"/s,
    ],
  ])("so is %s", async ([, bytes, answer]) => {
    const socket = connect(Number(new URL(stack.url).port), "127.0.0.1");
    socket.write(bytes.replace("TOKEN", stack.settings.BELAY_ADMIN_TOKEN));
    expect(await text(socket)).toMatch(answer);
  });

  test("JSON is read as people send it: with a BOM, under curl's type, or not at all", async () => {
    const headers = { "content-type": "application/x-www-form-urlencoded" };
    const typed = await stack.request("POST", "/v1/tokens", { body: '\uFEFF{"actor": "zoë"}\r\n', headers });
    expect((await typed.json()).actor).toBe("zoë");
    expect(
      (await stack.request("POST", "/v1/agents", { headers: { "content-type": "application/json" } })).status,
    ).toBe(201);
  });

  test("the longest message is kept whole however it is escaped, and a 2 MB one gets a 413", async () => {
    const session = await newSession();
    const longest = "\x01".repeat(limits.messageChars);
    await stack.admin.sessions.send(session.id, longest);
    expect((await session.until("message.received")).data.text === longest).toBe(true);
    await expect(stack.admin.sessions.send(session.id, "x".repeat(2_000_000))).rejects.toMatchObject({ status: 413 });
  });

  test("the caller's request id is kept, unless it is unfit for a log", async () => {
    const idFor = async (id) =>
      (await stack.request("GET", "/v1/me", { headers: { "x-request-id": id } })).headers.get("x-request-id");
    expect(await idFor("order-7")).toBe("order-7");
    expect(await idFor('two "words"')).toMatch(/^req_/);
  });

  test("an actor past the rate limit is told when to return, whichever token it uses, and no one else is slowed", async () => {
    const gateway = await replica(stack, { BELAY_REQUESTS_PER_MINUTE: "2" });
    const as = async (actor) => gateway.request("GET", "/v1/me", await stack.admin.tokens.create({ actor }));
    const statuses = async (ask) => [(await ask()).status, (await ask()).status, (await ask()).status];
    expect(await statuses(() => as("alice"))).toEqual([200, 200, 429]);
    const refused = await as("alice");
    expect(Number(refused.headers.get("retry-after"))).toSatisfy((seconds) => seconds > 1 && seconds <= 60);
    expect((await failureOf(refused)).code).toBe("rate_limited");
    expect(await statuses(() => gateway.request("GET", "/v1/me", { token: "wrong" }))).toEqual([401, 401, 429]);
    expect(await statuses(() => gateway.request("GET", "/v1/me"))).toEqual([200, 200, 200]);
    expect((await as("bob")).status).toBe(200);
  });

  test("a wait for a command can be limited, and taken up again", async () => {
    const { id } = await newSession();
    const json = { command: "sleep 100" };
    const started = await stack.request("POST", `/v1/sessions/${id}/executions?waitMs=20`, { json });
    const { id: executionId } = await started.json();
    expect(started.status).toBe(202);
    const waiting = stack.admin.executions.wait(executionId);
    await stack.admin.executions.cancel(executionId);
    expect((await waiting).status).toBe("cancelled");
  });
});

describe("CORS", () => {
  const preflight = async (gateway, origin) => {
    const headers = {
      origin,
      "access-control-request-method": "PUT",
      "access-control-request-headers": "authorization",
    };
    return Object.fromEntries((await gateway.request("OPTIONS", "/v1/agents", { token: null, headers })).headers);
  };

  test("admits the listed origins however they were typed, and no other; by default, none", async () => {
    const gateway = await replica(stack, { BELAY_CORS_ORIGINS: " https://App.example:443/ , http://localhost:3000," });
    for (const origin of ["https://app.example", "http://localhost:3000"])
      expect(await preflight(gateway, origin)).toMatchObject({
        "access-control-allow-origin": origin,
        "access-control-allow-methods": expect.stringContaining("PUT"),
        "access-control-allow-headers": "authorization",
      });
    expect(await preflight(gateway, "https://other.example")).not.toHaveProperty("access-control-allow-origin");
    expect(await preflight(stack, "https://app.example")).not.toHaveProperty("access-control-allow-origin");
  });

  test.for(["app.example", "localhost:3000", "https://app.example/path", "https://*.example"])(
    "refuses to start with %s",
    (origin) =>
      expect(stack.start("gateway", { BELAY_CORS_ORIGINS: origin })).rejects.toThrow(/BELAY_CORS_ORIGINS.*must be/),
  );
});

describe("a signed URL", () => {
  const NAME = "/a b/100% é+?#.txt";
  const statusOf = async (url, init) => (await fetch(url, init)).status;

  test("reads its one address on any replica, and holds no token", async () => {
    const { workspaceId } = await newSession({ [NAME]: "mine", "/other": "" });
    const { token } = await stack.admin.tokens.create({ actor: "alice", readOnly: true });
    const url = await stack.admin.with({ token }).urls.file(workspaceId, NAME);
    const { pathname, search } = new URL(url);

    expect(await (await fetch((await replica(stack)).url + pathname + search)).text()).toBe("mine");
    expect(await statusOf(url.replace("%2F", "/"))).toBe(200);
    expect(url).not.toContain(token);
    const altered = [
      pathname.replace(/files\/.*/, "files/other") + search,
      `${pathname}${search}&at=cm_1`,
      pathname + search.replace(/tok_\w+/, "admin"),
      pathname + search.replace(/\.\d+\./, ".9999999999999."),
      pathname + search.slice(0, -1),
    ];
    for (const address of altered) expect(await statusOf(stack.url + address)).toBe(401);
    expect(await statusOf(url, { method: "DELETE" })).toBe(401);
  });

  test("ends with its time, its token or its grant", async () => {
    const { workspaceId } = await newSession({ "/file": "" });
    const { id, token } = await stack.admin.tokens.create({ actor: "alice" });
    const sign = (options) => stack.admin.with({ token }).urls.file(workspaceId, "/file", options);
    const [brief, lasting] = [await sign({ expiresInSeconds: 0.01 }), await sign()];
    await expect.poll(async () => (await failureOf(await fetch(brief))).message).toContain("expired");
    expect(await statusOf(lasting)).toBe(200);
    await stack.admin.workspaces.setPermissions(workspaceId, []);
    expect(await statusOf(lasting)).toBe(403);
    await stack.admin.tokens.revoke(id);
    expect(await statusOf(lasting)).toBe(401);
  });

  test("opens a stream, and reaches no further than a narrowed token", async () => {
    const [mine, other] = await Promise.all([newSession(), newSession()]);
    const { urls } = await stack.clientFor("alice", { sessionId: mine.id });
    const stream = await openStream(await urls.events({ sessionId: mine.id }), { token: null });
    await expect.poll(() => stream.events()[0]?.type).toBe("session.created");
    expect(await statusOf(await urls.events({ sessionId: other.id }))).toBe(403);
  });

  test.for(["https://elsewhere.example/v1/me", "/v1/../metrics", "/v1/nothing"])("is not made for %s", async (path) => {
    expect((await stack.request("POST", "/v1/signed-urls", { json: { path } })).status).toBe(400);
  });
});
