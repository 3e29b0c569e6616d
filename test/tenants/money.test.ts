import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { sql } from "../support/scratch.ts";
import { endOf, refusal, useTenants } from "./support.ts";

const { model, stack, tenant, holdCalls } = await useTenants();
/** Each call of this agent may cost a dollar, and by default does. */
const agentOf = async ({ admin }) => ({ agentId: (await admin.agents.create({ maxOutputTokens: 1000 })).id });
const FULL_ANSWER = { text: "Done.", usage: { output: 1000 } };
beforeEach(() => {
  model.script = () => FULL_ANSWER;
});

test("parallel runs in many workspaces stop at the budget, and a neighbour's go on", async () => {
  const [acme, globex] = [await tenant({ monthlyBudgetUsd: 3 }), await tenant()];
  const agent = await agentOf(acme);
  const sessions = await Promise.all(
    Array.from({ length: 6 }, async () => acme.session(await acme.workspace(), agent)),
  );
  const ends = await Promise.all(sessions.map((session) => endOf(session.run("Hi"))));
  expect(ends.map(({ reason }) => reason).sort()).toEqual([...Array(3).fill("budget"), ...Array(3).fill("success")]);
  expect(ends.find(({ error }) => error).error.message).toContain(
    "the tenant has spent $3 of its monthly budget of $3",
  );
  expect((await acme.get()).spentUsd).toBe(3);
  expect((await endOf((await globex.open()).run("Hi"))).reason).toBe("success");
  expect((await globex.get()).spentUsd).toBe(1);
});

test("a fork, a new agent or a deletion refunds nothing; a new month or a higher budget does", async () => {
  const acme = await tenant({ monthlyBudgetUsd: 1 });
  const session = await acme.open(await agentOf(acme));
  await session.run("Hi");
  const fork = await acme.admin.sessions.fork(session.id);
  for await (const event of acme.admin.run(fork.id, "Again")) fork.end = event.data;
  expect(fork.end.reason).toBe("budget");
  await acme.admin.workspaces.delete(acme.workspaceId);
  const fresh = await acme.session(await acme.workspace(), await agentOf(acme));
  expect((await endOf(fresh.run("Hi"))).reason).toBe("budget");

  await stack.admin.tenants.put(acme.id, { monthlyBudgetUsd: 2 });
  expect((await endOf(fresh.run("Hi"))).reason).toBe("success");
  expect((await acme.get()).spentUsd).toBe(2);
  await sql(stack.databaseUrl, "update tenant_spend set month = month - interval '1 month' where tenant_id = $1", [
    acme.id,
  ]);
  expect((await acme.get()).spentUsd).toBe(0);
  expect((await endOf(fresh.run("Hi"))).reason).toBe("success");
});

test("a call that is under way when its workspace is deleted costs what was set aside for it", async () => {
  const acme = await tenant({ monthlyBudgetUsd: 1 });
  const agent = await agentOf(acme);
  const held = holdCalls();
  await acme.admin.sessions.send((await acme.open(agent)).id, "Hi");
  await expect.poll(() => held.length).toBe(1);
  await acme.admin.workspaces.delete(acme.workspaceId);
  held[0].answer(FULL_ANSWER);
  expect((await endOf((await acme.session(await acme.workspace(), agent)).run("Hi"))).reason).toBe("budget");
  expect([(await acme.get()).spentUsd, (await acme.admin.agents.budget(agent.agentId)).spentUsd]).toEqual([1, 1]);
});

test("a tenant's key serves its next call and no one else's, and is never read back", async () => {
  const [acme, globex] = [await tenant(), await tenant()];
  const keyOfNextCall = async (session) => (await endOf(session.run("Hi"))).error?.message ?? model.calls.at(-1).key;
  const [ours, theirs] = [await acme.open(), await globex.open()];
  expect(await keyOfNextCall(ours)).toBe("test-key-in-ANTHROPIC_API_KEY");

  const saved = await acme.admin.tenants.putKey(acme.id, "anthropic", " sk-of-acme\r\n");
  expect(saved.keys).toEqual(["anthropic"]);
  expect([await keyOfNextCall(ours), await keyOfNextCall(theirs)]).toEqual([
    "sk-of-acme",
    "test-key-in-ANTHROPIC_API_KEY",
  ]);
  expect(JSON.stringify([saved, await ours.events(), await sql(stack.databaseUrl, "table tenant_keys")])).not.toContain(
    "sk-of-acme",
  );

  await sql(
    stack.databaseUrl,
    "insert into tenant_keys select $2, provider, sealed from tenant_keys where tenant_id = $1",
    [acme.id, globex.id],
  );
  expect(await keyOfNextCall(theirs)).toContain("cannot be decrypted");

  await stack.admin.tenants.put(acme.id, { platformKeys: false });
  const usable = (await acme.admin.agents.providers()).data.filter(({ hasKey }) => hasKey);
  expect(usable.map(({ id }) => id)).toEqual(["anthropic", "ollama"]);
  await acme.admin.tenants.deleteKey(acme.id, "anthropic");
  expect(await keyOfNextCall(ours)).toContain("the tenant has no key for anthropic, and may not use the operator's");
  expect(await refusal(acme.admin.tenants.putKey(acme.id, "antropic", "key"))).toBe("invalid_request");
});

test("storage is limited over workspaces, forks, drafts and commands, and deleting makes room", async () => {
  const acme = await tenant({ maxStorageBytes: 1000 });
  const { workspaces, sessions } = acme.admin;
  const write = (bytes, path, query, workspaceId = acme.workspaceId) =>
    workspaces.writeFile(workspaceId, path, "x".repeat(bytes), query);
  await write(600, "/a");
  await expect(write(401, "/b", {}, await acme.workspace())).rejects.toMatchObject({
    code: "rejected",
    message: expect.stringContaining("limited to 1000 bytes, of which 600 are in use, and this adds 401"),
  });
  expect(await refusal(workspaces.fork(acme.workspaceId, { name: "copy" }))).toBe("rejected");
  const { sync } = await (await acme.open()).exec("head -c 401 /dev/zero > b");
  expect(sync).toMatchObject({ status: "rejected", reasons: [{ code: "storage_limit" }] });

  const draft = await acme.open({ draft: true });
  await write(400, "/b", { sessionId: draft.id });
  expect(await refusal(write(1, "/c"))).toBe("rejected");
  await sessions.merge(draft.id, (await sessions.diff(draft.id)).to);
  expect((await acme.get()).storageBytes).toBe(1000);

  await stack.admin.tenants.put(acme.id, { maxStorageBytes: 500 });
  await write(300, "/a");
  await workspaces.deleteFile(acme.workspaceId, "/b");
  expect((await acme.get()).storageBytes).toBe(300);
  const places = await Promise.all(Array.from({ length: 6 }, () => acme.workspace()));
  const raced = await Promise.all(places.map((workspaceId) => refusal(write(100, "/c", {}, workspaceId))));
  expect(raced.filter((outcome) => outcome === "accepted")).toHaveLength(2);
});

test("an upload that cannot fit is refused long before its end", async () => {
  const acme = await tenant({ maxStorageBytes: 1000 });
  const headers = { authorization: `Bearer ${acme.token}` };
  const upload = request(`${stack.url}/v1/workspaces/${acme.workspaceId}/files/endless`, { method: "PUT", headers });
  onTestFinished(() => void upload.destroy());
  upload.write(Buffer.alloc(5 * 2 ** 20));
  const [response] = await once(upload, "response");
  expect((await json(response)).error.details.reasons).toMatchObject([{ code: "storage_limit" }]);
});

test("drafts cannot be merged or forked past the storage limit", async () => {
  const acme = await tenant({ maxStorageBytes: 1000 }, { files: { "/a": "x".repeat(900) } });
  const { sessions, workspaces } = acme.admin;
  const drafts = [await acme.open({ draft: true }), await acme.open({ draft: true })];
  for (const { id: sessionId } of drafts) {
    await workspaces.deleteFile(acme.workspaceId, "/a", { sessionId });
    await workspaces.writeFile(acme.workspaceId, `/${sessionId}`, "y".repeat(900), { sessionId });
  }
  const merge = async ({ id }) => refusal(sessions.merge(id, (await sessions.diff(id)).to));
  expect([await merge(drafts[0]), await merge(drafts[1])]).toEqual(["accepted", "rejected"]);
  await workspaces.writeFile(acme.workspaceId, "/more", "z".repeat(60), { sessionId: drafts[1].id });
  expect(await refusal(sessions.fork(drafts[1].id))).toBe("rejected");
  expect((await acme.get()).storageBytes).toBe(960);
});

test("a tenant is not told what others have spent of an agent that is open to all", async () => {
  const { id: agentId } = await stack.admin.agents.create({ maxOutputTokens: 1000, budgetUsd: 1 });
  await (await (await tenant()).open({ agentId })).run("Hi");
  const { error } = await endOf((await (await tenant()).open({ agentId })).run("Hi"));
  expect(error.message).toBe("the agent has spent its budget");
});
