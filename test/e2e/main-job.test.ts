import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { parseEnv } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { runningNats } from "../../infra/src/stack/nats.ts";
import { login, subscribe } from "../integrations/support.ts";
import { serve } from "../sandbox/servers.ts";
import { BROKEN_PROJECT, MENDING } from "../support/broken-project.ts";
import { belay, up } from "../support/cli.ts";
import { startProxy } from "../support/forward-proxy.ts";
import { scratchDirectory } from "../support/scratch.ts";
import { startModel } from "../support/scripted-model.ts";
import { collect } from "../support/stack.ts";

const model = await startModel(MENDING);
afterAll(model.close);

const proxy = await startProxy(afterAll);
const behindProxy = model.url.replace("127.0.0.1", "127.0.0.2");

let stack, stop;
beforeAll(async () => {
  stack = await up({
    env: { ...model.environment, HTTP_PROXY: proxy.url, BEDROCK_BASE_URL: `${behindProxy}/bedrock` },
    atEnd: (given) => (stop = given),
  });
});
afterAll(() => stop?.());

async function mend(primaryProvider, primaryModel) {
  model.calls = [];
  const workspaceId = await stack.workspace();
  await stack.admin.workspaces.importArchive(
    workspaceId,
    execFileSync("tar", ["-C", scratchDirectory(BROKEN_PROJECT), "-c", "."]),
  );
  const agent = await stack.admin.agents.create({ primaryProvider, primaryModel });
  const session = await stack.session(workspaceId, { agentId: agent.id });
  return { workspaceId, session, live: await session.run("Fix the test.") };
}

test.for([
  ["Messages, to Bedrock through a proxy", "bedrock", "global.anthropic.claude-haiku-4-5-20251001-v1:0"],
  ["Chat Completions", "groq", "llama-3.3-70b-versatile"],
])("an agent mends a project through five processes, over %s", async ([, provider, modelId]) => {
  const { workspaceId, session, live } = await mend(provider, modelId);

  // An instance that has stalled for a few seconds is not listed until it speaks again.
  const listed = async () => {
    const { data } = await stack.admin.services();
    return { names: data.map(({ name }) => name).sort(), processes: new Set(data.map(({ pid }) => pid)).size };
  };
  await expect.poll(listed).toEqual({ names: ["agent", "bash-tool", "gateway", "sandbox", "store"], processes: 5 });

  const executions = live.filter(({ type }) => type === "execution.finished").map(({ data }) => data);
  expect(executions.map(({ exitCode, sync }) => [exitCode, sync.status])).toEqual([
    [1, "clean"],
    [0, "committed"],
    [0, "clean"],
  ]);
  expect(model.calls[1].messages.at(-1)).toEqual({ role: "tool", text: expect.stringContaining("sorts as numbers") });
  expect(await stack.read(workspaceId, "/median.js")).toContain("a - b");

  const [commit] = (await stack.admin.workspaces.commits(workspaceId)).data;
  expect(commit).toMatchObject({
    author: { by: { kind: "execution", id: executions[1].id } },
    actor: "alice",
    command: MENDING[1].bash,
  });
  expect(live.at(-1).data).toMatchObject({
    reason: "success",
    summary: "The test passes now.",
    commits: [commit.id],
    usage: { inputTokens: 400 },
  });
  expect(live.at(-1).data.costUsd).toBeGreaterThan(0);
  expect((await stack.admin.sessions.get(session.id)).status).toBe("idle");

  const replayed = [];
  for await (const event of stack.admin.events.follow({ sessionId: session.id, after: live[0].cursor - 1 }))
    if (replayed.push(event) === live.length) break;
  expect(replayed).toEqual(live);
  expect((await session.events()).slice(-live.length)).toEqual(live);
});

test("a sandbox's requests go through the proxy of the shell that ran `up`, and cannot read its password", async () => {
  const { port, requests } = await serve();
  const host = `127.0.0.2:${port}`;
  const session = await stack.session(await stack.workspace({ settings: { network: { allow: [host] } } }));
  const { stdout } = await session.exec(`curl -sS http://${host}; env`);
  expect(stdout).toMatch(/^hello(?!.*p%40ss).*HTTP_PROXY=/s);
  expect([proxy.asked.at(-1), requests[0].headers.host]).toEqual([host, host]);
});

// Last, because it stops the stack. Each part leaves something behind, and resolves to the check of what became of it.
test("after a restart of everything, a conversation, a pending approval and a subscriber go on where they were", async () => {
  const checks = [await leaveConversation(), await leaveApproval(), await leaveSubscriber()];
  expect((await stack.stop("SIGINT")).code).toBe(0);

  const again = await up({ data: stack.data, env: model.environment });
  // The last first: the subscriber must meet no later command, and the approval needs the script that it left.
  for (const check of checks.reverse()) await check(again);
});

async function leaveConversation() {
  const { workspaceId, session } = await mend("anthropic", "claude-haiku-4-5");
  const stored = async ({ admin }) => ({
    commits: await admin.workspaces.commits(workspaceId),
    transcript: await admin.sessions.transcript(session.id),
    events: await admin.events.list({ sessionId: session.id, limit: 1000 }),
  });
  const before = await stored(stack);

  return async (again) => {
    expect(await stored(again)).toEqual(before);
    model.script = [...MENDING, { bash: "cat median.js" }, { text: "Still mended." }];
    expect((await collect(again.admin.run(session.id, "Is it still there?"))).at(-1).data.reason).toBe("success");
    const { messages } = model.calls.at(-1);
    expect(messages[0].text).toBe("Fix the test.");
    expect(messages.at(-1).text).toContain("a - b");
    expect(messages.at(-1).text).toContain("The sandbox was rebuilt");
  };
}

async function leaveApproval() {
  [model.script, model.calls] = [[{ bash: "echo approved >> log" }, { text: "Done." }], []];
  const session = await stack.session(await stack.workspace({ settings: { approval: { default: "ask" } } }));
  await stack.admin.sessions.send(session.id, "Go.");
  await session.until("approval.requested");

  return async (again) => {
    const [approval] = (await again.admin.approvals.list()).data;
    await again.admin.approvals.decide(approval.id, { decision: "allow" });
    await expect.poll(async () => (await again.admin.sessions.get(session.id)).status).toBe("idle");
    expect(await again.read(session.workspaceId, "/log")).toBe("approved\n");
    expect(model.calls.map(({ turn }) => turn)).toEqual([0, 1]);
  };
}

/** Its credentials work at once, keep their place, and end when they are revoked. */
async function leaveSubscriber() {
  const onData = ["--data", stack.data];
  const session = await stack.session(await stack.workspace());
  const added = await belay(["subscribers", "add", "billing", ...onData]);
  expect(added).toMatchObject({ code: 0, stderr: "" });
  const credentials = parseEnv(added.stdout);
  expect((await session.exec("echo unharmed by the reload")).stdout).toBe("unharmed by the reload\n");
  const isLast = ({ type, sessionId }) => type === "execution.finished" && sessionId === session.id;
  await (await subscribe(credentials)).readUntil(isLast);

  return async (again) => {
    const id = await again.workspace();
    const { readUntil, connection } = await subscribe(credentials);
    const events = await readUntil(({ type, workspaceId }) => type === "workspace.created" && workspaceId === id);
    expect(events.map(({ type }) => type)).not.toContain("execution.finished");

    expect((await belay(["subscribers", "revoke", "billing", ...onData])).stdout).toBe("Revoked billing.\n");
    await connection.closed();
    await expect(login(credentials)).rejects.toThrow(/authorization/i);
    expect(readFileSync(runningNats(`${stack.data}/nats`).accountsFile, "utf8")).toBe("");
  };
}
