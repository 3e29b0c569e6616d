import { readFileSync } from "node:fs";
import { parseEnv } from "node:util";
import { connectBus } from "@belay/bus";
import { BelayClient } from "@belay/client";
import { EVENT_STREAM, MAX_DIRECT_SUBSCRIBERS } from "@belay/protocol";
import { expect, onTestFinished, test } from "vitest";
import { activateAccount, runningNats } from "../../infra/src/stack/nats.ts";
import { startLink } from "../faults/link.ts";
import { belay } from "../support/cli.ts";
import { sql } from "../support/scratch.ts";
import { collect, useStack } from "../support/stack.ts";
import { addDirectSubscriber, environmentOf, PATIENTLY, subscribe, succeed } from "./support.ts";

const stack = useStack();
const created = (workspaceId) => (event) => event.type === "workspace.created" && event.workspaceId === workspaceId;

async function consumers() {
  const bus = await connectBus({ servers: stack.nats.url });
  onTestFinished(() => bus.close());
  const names = async () => (await collect(bus.manager.consumers.list(EVENT_STREAM))).map(({ name }) => name);
  return { names, remove: (name) => bus.manager.consumers.delete(EVENT_STREAM, name) };
}

test("a subscriber's token reads its types from every workspace, nothing else, and only until it is revoked", async () => {
  const { id, token } = await stack.admin.subscribers.create({ name: "search", types: ["commit.created"] });
  const search = new BelayClient({ url: stack.url, token });
  const workspaceId = await stack.workspace({ files: { "/a.txt": "a" } });

  const stream = search.events.follow();
  expect((await stream.next()).value).toMatchObject({ type: "commit.created", workspaceId });
  expect((await search.events.list()).data.map(({ type }) => type)).toEqual(["commit.created"]);
  for (const refused of [
    () => search.events.list({ types: ["workspace.created"] }),
    () => search.workspaces.readFile(workspaceId, "/a.txt"),
    () => search.subscribers.create({ name: "another" }),
  ])
    await expect(refused()).rejects.toMatchObject({ code: "forbidden" });
  const kept = [await stack.admin.subscribers.list(), await sql(stack.databaseUrl, "select * from subscribers")];
  expect(JSON.stringify(kept)).not.toContain(token);

  await stack.admin.subscribers.revoke(id);
  await expect(stream.next()).rejects.toMatchObject({ code: "unauthenticated" });
  await expect(stack.admin.subscribers.revoke(id)).rejects.toMatchObject({ code: "not_found" });
});

test.for([
  [{ name: "a.>" }, "name: must be up to 40 lower-case letters"],
  [{ name: "a\n" }, "name: must be up to 40 lower-case letters"],
  [{ name: "a", types: ["cost.recorded", "cost"] }, "types.1: there is no event type cost"],
  [{ name: "a", types: [] }, "leave it out for all of them"],
])("the subscriber %j is refused", async ([json, message]) => {
  await expect(stack.admin.subscribers.create(json)).rejects.toThrow(message);
});

test("a direct subscriber gets its types, and its name cannot be taken", async () => {
  const credentials = await addDirectSubscriber(stack, "audit", "--types", " commit.created, workspace.created,");
  const workspaceId = await stack.workspace();
  await stack.session(workspaceId);
  await stack.admin.workspaces.writeFile(workspaceId, "/b.txt", "b");

  const { readUntil } = await subscribe(credentials);
  const events = await readUntil((event) => event.workspaceId === workspaceId && event.type === "commit.created");
  expect(events.filter((event) => event.workspaceId === workspaceId)).toEqual(
    (await stack.admin.events.list({ workspaceId, types: ["commit.created", "workspace.created"] })).data,
  );

  const again = await belay(["subscribers", "add", "audit"], { env: environmentOf(stack) });
  expect(again).toMatchObject({ code: 1, stderr: expect.stringContaining("there is already a subscriber audit") });
  expect(await succeed(stack, "subscribers", "list")).toMatch(/audit .* commit.created,workspace.created\n/);
});

test("an account is activated on a server that refuses every sign-in for a while after each reload", async () => {
  const { NATS_CONSUMER, NATS_PASSWORD } = await addDirectSubscriber(stack, "patient");
  const link = await startLink(Number(new URL(stack.nats.url).port));
  onTestFinished(link.close);
  const reload = () => {
    link.cut();
    setTimeout(link.mend, 60);
  };

  const activating = activateAccount({ url: `nats://127.0.0.1:${link.port}`, reload }, NATS_CONSUMER, NATS_PASSWORD);

  await expect(activating).resolves.toBeUndefined();
});

test("a revoked subscriber's leftover account does not reach its successor of the same name", async () => {
  const first = await addDirectSubscriber(stack, "reports");
  const { connection } = await subscribe(first);
  await succeed(stack, "subscribers", "revoke", "reports");
  expect(await (await consumers()).names()).not.toContain(first.NATS_CONSUMER);

  const second = await addDirectSubscriber(stack, "reports");
  const info = ({ NATS_CONSUMER }) =>
    connection.request(`belay.api.CONSUMER.INFO.${EVENT_STREAM}.${NATS_CONSUMER}`, "", PATIENTLY);
  expect((await info(first)).json().error.description).toBe("consumer not found");
  await expect(info(second)).rejects.toThrow("no responders");
});

test("a subscriber whose account is missing is pointed out, and `admit` gives it one or keeps the one it has", async () => {
  const { consumer } = await stack.admin.subscribers.create({ name: "restored", direct: true });
  const { url, accountsFile } = runningNats(stack.nats.directory);
  const nats = {
    BELAY_NATS_URL: url,
    BELAY_NATS_ACCOUNTS_FILE: accountsFile,
    BELAY_NATS_PID: `${stack.nats.daemon.pid}`,
  };
  const run = (...args) => belay(["subscribers", ...args], { env: { ...environmentOf(stack), ...nats } });
  expect((await run("list")).stderr).toContain("belay subscribers admit restored");

  const credentials = parseEnv((await run("admit", "restored")).stdout);

  const workspaceId = await stack.workspace();
  expect((await (await subscribe(credentials)).readUntil(created(workspaceId))).at(-1)).toMatchObject({ workspaceId });
  expect(parseEnv((await run("admit", "restored")).stdout)).toEqual(credentials);
  expect(readFileSync(accountsFile, "utf8").split(`"${consumer}":`)).toHaveLength(2);
});

test("a consumer that NATS has lost is made again", async () => {
  const { consumer } = await stack.admin.subscribers.create({ name: "lost", direct: true });
  const { names, remove } = await consumers();
  await remove(consumer);
  await expect.poll(names).toContain(consumer);
});

test("without a file of accounts, the command prints the line to add; with a wrong one, it adds nothing", async () => {
  const env = environmentOf(stack);
  const { stdout, stderr } = await belay(["subscribers", "add", "by-hand", "--json"], { env });
  expect(JSON.parse(stdout).nats).toMatchObject({ account: stderr.trim().split("\n").at(-1), stream: EVENT_STREAM });

  const wrong = await belay(["subscribers", "add", "misplaced", "--accounts-file", "/no/such.conf"], { env });
  expect(wrong).toMatchObject({ code: 1, stderr: expect.stringContaining("--accounts-file must be a file") });
  expect(JSON.stringify(await stack.admin.subscribers.list())).not.toContain("misplaced");
});

test("there is a limit to direct subscribers, also when they are added at once", async () => {
  const results = await Promise.allSettled(
    Array.from({ length: MAX_DIRECT_SUBSCRIBERS }, (_, n) =>
      stack.admin.subscribers.create({ name: `team-${n}`, direct: true }),
    ),
  );
  expect(results.find(({ reason }) => reason).reason.message).toContain("there can be 50 direct subscribers");
  const direct = (await stack.admin.subscribers.list()).data.flatMap(({ consumer }) => consumer ?? []);
  expect(direct).toHaveLength(MAX_DIRECT_SUBSCRIBERS);
  const names = await (await consumers()).names();
  expect(names.filter((name) => name.startsWith("subscriber-")).sort()).toEqual(direct.sort());
});
