import { afterAll, beforeAll, expect, inject, onTestFinished, test } from "vitest";
import {
  Agent,
  AnthropicAdapter,
  BashTool,
  connectBus,
  Events,
  NativeSandboxProvider,
  PostgresWorkspaceStore,
} from "../../dist/lib/index.js";
import { scratchDatabase, scratchDirectory } from "../support/scratch.ts";
import { startModel } from "../support/scripted-model.ts";
import { startNats } from "../support/servers.ts";

let nats, bus, store, sandbox, events, bash, workspaceId;

beforeAll(async () => {
  nats = await startNats(scratchDirectory());
  bus = await connectBus({ servers: nats.url });
  store = new PostgresWorkspaceStore({ databaseUrl: await scratchDatabase() });
  sandbox = new NativeSandboxProvider({
    root: scratchDirectory(),
    store,
    reapIntervalMs: 0,
    engine: "bubblewrap",
    bubblewrap: inject("bubblewrap"),
  });
  events = new Events({ bus, store });
  bash = new BashTool({ store, sandbox, events });
  const permissions = [{ actor: "user-42", scope: "/", mode: "commit" }];
  workspaceId = (await store.createWorkspace({ name: "embedded", permissions })).id;
});

afterAll(async () => {
  for (const part of [sandbox, store, bus]) await part.close();
  await nats.daemon.stop();
});

test("the built parts run a command in one process, and a reaped sandbox comes back from the store", async () => {
  const { id: sessionId } = await store.createSession({ workspaceId, actor: "user-42" });
  expect((await bash.execute({ workspaceId, sessionId, command: "echo kept > note" })).sync.added).toEqual(["/note"]);
  expect(await sandbox.reap({ idleMs: 0 })).toBe(1);
  expect((await bash.execute({ workspaceId, sessionId, command: "cat note" })).stdout).toBe("kept\n");
});

test("the built parts run an agent in one process", async () => {
  const model = await startModel([{ bash: "echo hello > greeting" }, { text: "Written." }]);
  onTestFinished(model.close);
  const adapter = new AnthropicAdapter({ apiKey: "test-key", baseURL: model.environment.ANTHROPIC_BASE_URL });
  const agent = new Agent({ store, bash, events, model: adapter, environment: {} });
  onTestFinished(() => agent.close());
  const { id: sessionId } = await store.createSession({ workspaceId, actor: "user-42" });
  expect(await agent.run({ sessionId, text: "Greet." })).toMatchObject({ reason: "success", summary: "Written." });
  expect(await store.getEntry({ workspaceId, path: "/greeting" })).toMatchObject({ kind: "file", size: 6 });
});

test.each([
  ["Events without a store", () => new Events({ bus }), /^Events: store is missing.*\{ bus, store \}/],
  [
    "an actor that is not a string",
    () => store.createSession({ workspaceId, actor: { id: 42 } }),
    /^createSession: actor: must be a string/,
  ],
  [
    "an author of another shape",
    () => store.commit({ workspaceId, author: "user-42", edits: [{ path: "/a", text: "" }] }),
    /^commit: author: must be \{ by: \{ kind: "actor" \| "execution" \| "import", id \} \}/,
  ],
  [
    "an actor without a grant",
    () => store.createSession({ workspaceId, actor: "user-7" }),
    /user-7 has no grant in workspace .*add \{ actor, scope, mode \}/,
  ],
])("%s gets an error that names the argument and the fix", async (_, mistake, message) => {
  await expect(async () => mistake()).rejects.toThrow(message);
});
