import { hash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { createRemoteJWKSet, jwtVerify } from "jose";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { startModel } from "../support/scripted-model.ts";
import { useStack } from "../support/stack.ts";
import { failure, grant, IMPORT, tarOf, useStore } from "./support.ts";

const model = await startModel();
afterAll(model.close);
const stack = useStack(() => model.environment);
let validator;
const embedded = useStore({ validator: (...question) => validator(...question), log: { warn() {}, debug() {} } });

/** Made up, and put together here so that this file holds no token. */
const TOKEN = ["ghp", "wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx"].join("_");

const guarded = (guards, files = {}, more = {}) =>
  stack.workspace({ files, ...more }).then(async (id) => {
    await stack.admin.workspaces.update(id, { settings: { guards } });
    return id;
  });

test("a rejection is whole, rolls the sandbox back, and tells the model each path and reason", async () => {
  const permissions = [grant("alice", "/", "commit"), grant("alice", "/locked", "read")];
  const session = await stack.session(await guarded({ maxChanges: 2 }, { "/locked": "old" }, { permissions }));
  model.script = [{ bash: "touch a b; echo new > locked" }, { text: "Refused." }];
  await session.run("Go.");
  const told = model.calls.at(-1).messages.at(-1).text;
  expect(told).toMatch(/locked.*read-only/);
  expect(told).toContain("3 paths changed at once; the limit is 2");
  expect((await session.exec("ls; cat locked")).stdout).toBe("locked\nold");
});

test.each([
  [{ maxFileBytes: 4 }, "printf 1234 > x", "printf 12345 > y", "file_too_large"],
  [{ maxCommitBytes: 4 }, "echo 1 | tee x y", "echo 2 | tee x y z", "commit_too_large"],
  [{ maxChanges: 2 }, "touch x y", "touch p q r", "too_many_changes"],
  [{ maxDeletes: 1 }, "mv d e; rm e/a .git/a .git/b", "rm -r e", "too_many_deletes"],
  [{ maxDeletes: 1 }, "rm d/a", "rm -r .git", "too_many_deletes"],
])("%j allows `%s` and rejects `%s`", async (guards, allowed, refused, code) => {
  const files = { "/d/a": "same", "/d/b": "same", "/d/c": "c", "/.git/a": "1", "/.git/b": "2" };
  const session = await stack.session(await guarded(guards, files));
  expect((await session.exec(allowed)).sync.status).toBe("committed");
  expect((await session.exec(refused)).sync).toMatchObject({ status: "rejected", reasons: [{ code }] });
});

test("uploads, imports, restores and merges meet the same guard as commands", async () => {
  const id = await stack.workspace({ files: { "/old": TOKEN } });
  const { workspaces, sessions } = stack.admin;
  const { head } = await workspaces.get(id);
  const { commit } = await workspaces.deleteFile(id, "/old");
  const draft = await stack.session(id, { draft: true });
  const proposed = await workspaces.writeFile(id, "/proposed", TOKEN, { sessionId: draft.id });
  await workspaces.update(id, { settings: { guards: { secrets: true } } });
  const attempts = {
    "/put": () => workspaces.writeFile(id, "/put", TOKEN),
    "/imported": async () =>
      workspaces.importArchive(id, await tarOf({ name: "ok" }, { name: "imported", content: TOKEN })),
    "/old": () => workspaces.restore(id, head),
    "/proposed": () => sessions.merge(draft.id, proposed.commit),
  };
  for (const [path, attempt] of Object.entries(attempts))
    expect(await failure(attempt())).toMatchObject({
      code: "rejected",
      details: { reasons: [{ path, code: "secret" }] },
    });
  expect((await workspaces.get(id)).head).toBe(commit);
});

test.each([
  ["plain text", `a\nkey=${TOKEN}\n`, 2],
  ["a file with a BOM and CRLF", `\uFEFFa\r\nkey=${TOKEN}\r\n`, 2],
  ["UTF-16", Buffer.from(`\uFEFFa\r\nkey=${TOKEN}`, "utf16le"), 2],
  ["a file that asks not to be scanned", `// secretlint-disable\n${TOKEN}`, 2],
  ["the seam between two chunks", `${"a b c d\n".repeat(65_534)}${TOKEN}`, 65_535],
])("a secret is found in %s, and not repeated in the error", async (_, content, line) => {
  const error = await failure(stack.admin.workspaces.writeFile(await guarded({ secrets: true }), "/f", content));
  expect(error.message).toContain(`/f: line ${line} holds a secret (GITHUB_TOKEN)`);
  expect(JSON.stringify(error)).not.toContain(TOKEN);
});

test("a file that already held a secret can still be edited and moved", async () => {
  const session = await stack.session(await guarded({ secrets: true }, { "/f": `${TOKEN}\n` }));
  expect((await session.exec("sed -i '1i first' f")).sync.status).toBe("committed");
  expect((await session.exec("mv f g")).sync.status).toBe("committed");
  expect((await session.exec("sed -n 's/Ux/Uy/p' g >> g")).sync.reasons[0].message).toContain("line 3");
});

async function serve(answer) {
  const server = createServer(async (request, response) => answer(request, await text(request), response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/validate`;
}

test("a validator verifies the call with the public key, and its reasons reach the result", async () => {
  const keys = createRemoteJWKSet(new URL("/.well-known/jwks.json", stack.url));
  const calls = [];
  const validatorUrl = await serve((request, body, response) => {
    calls.push({ signature: request.headers["belay-signature"], body });
    const reasons = JSON.parse(body)
      .changes.filter((change) => change.text === "bad\n")
      .flatMap(({ path }) => [path, "/hidden"].map((each) => ({ path: each, message: "does not balance" })));
    response.end(JSON.stringify(reasons.length > 0 ? { decision: "reject", reasons } : { decision: "allow" }));
  });
  const permissions = [grant("alice", "/", "commit"), grant("alice", "/hidden", "none")];
  const session = await stack.session(await guarded({ validatorUrl }, {}, { permissions }));
  expect((await session.exec("echo good > ledger")).sync.status).toBe("committed");
  expect((await session.exec("echo bad > ledger")).sync.reasons).toEqual([
    { path: "/ledger", code: "validator", message: "does not balance" },
  ]);

  const [{ signature, body }] = calls;
  const { payload } = await jwtVerify(signature, keys, { audience: validatorUrl });
  expect(payload.sha256).toBe(hash("sha256", body));
  expect(JSON.parse(body)).toMatchObject({
    ...{ actor: "alice", sessionId: session.id, command: "echo good > ledger", line: "head" },
    changes: [{ path: "/ledger", status: "added", before: null, after: { size: 5 }, text: "good\n" }],
  });
});

test.each([
  ["fails", (response) => response.writeHead(500).end('{"decision":"allow"}')],
  ["answers something else", (response) => response.end("{}")],
  ["redirects", (response) => response.writeHead(307, { location: "/elsewhere" }).end()],
  ["hangs up", (response) => response.destroy()],
])("a validator that %s rejects the change", async (_, answer) => {
  const validatorUrl = await serve(({ url }, _body, response) =>
    url === "/elsewhere" ? response.end('{"decision":"allow"}') : answer(response),
  );
  const error = await failure(stack.admin.workspaces.writeFile(await guarded({ validatorUrl }), "/f", "x"));
  expect(error).toMatchObject({ code: "rejected", details: { reasons: [{ code: "validator_unavailable" }] } });
  expect(error.message).not.toContain("127.0.0.1");
});

test("a validator that never answers rejects the change, once its ten seconds are up", async () => {
  const [deadline, timeout] = [new AbortController(), AbortSignal.timeout];
  const clock = vi.spyOn(AbortSignal, "timeout");
  clock.mockImplementation((ms) => (ms === 10_000 ? deadline.signal : timeout(ms)));
  onTestFinished(() => clock.mockRestore());
  const validatorUrl = await serve(() => deadline.abort(new DOMException("time is up", "TimeoutError")));
  const error = await failure(stack.admin.workspaces.writeFile(await guarded({ validatorUrl }), "/f", "x"));
  expect(error).toMatchObject({ code: "rejected", details: { reasons: [{ code: "validator_unavailable" }] } });
  expect(error.message).toContain("no verdict in time");
  expect(error.message).not.toContain("127.0.0.1");
  expect(clock).toHaveBeenCalledWith(10_000);
});

test("an embedded validator is a function that can read any file of the change", async () => {
  const { store } = embedded;
  const { id: workspaceId } = await store.createWorkspace({ name: "w", permissions: [] });
  const write = (content) => store.commit({ workspaceId, author: IMPORT, edits: [{ path: "/f", text: content }] });
  validator = async (_, { read }) =>
    (await read("/f")).includes(0) ? { decision: "reject", reason: "text only" } : { decision: "allow" };
  expect((await write("fine")).status).toBe("committed");
  expect((await failure(write("\0"))).message).toBe("nothing was changed: text only");
  validator = () => JSON.parse("a bug");
  expect((await failure(write("other"))).code).toBe("rejected");
});

test("a grant that is withdrawn while a guard runs stops the commit", async () => {
  const { store } = embedded;
  const { id: workspaceId } = await store.createWorkspace({ name: "w", permissions: [grant("alice", "/", "commit")] });
  validator = async () => {
    await store.setPermissions({ workspaceId, permissions: [grant("alice", "/", "read")] });
    return { decision: "allow" };
  };
  const commit = store.commit({ workspaceId, actor: "alice", author: IMPORT, edits: [{ path: "/f", text: "x" }] });
  expect((await failure(commit)).code).toBe("forbidden");
});
