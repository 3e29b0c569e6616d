// Belay's parts inside your own process, with no gateway and no model: a sandboxed, permission-checked, versioned shell.
// It needs NATS with JetStream, Postgres, and Docker or bubblewrap.
//
//   NATS_URL=nats://localhost:4222 DATABASE_URL=postgres://localhost/belay node examples/embedded.js

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BashTool, connectBus, Events, NativeSandboxProvider, PostgresWorkspaceStore } from "belay-harness";

const root = await mkdtemp(join(tmpdir(), "sandboxes-"));
const bus = await connectBus({ servers: process.env.NATS_URL });
const store = new PostgresWorkspaceStore({ databaseUrl: process.env.DATABASE_URL });
const sandbox = new NativeSandboxProvider({ root, store, engine: process.env.BELAY_SANDBOX });
const events = new Events({ bus, store });
const bash = new BashTool({ store, sandbox, events });

try {
  const { id: workspaceId } = await store.createWorkspace({
    name: "reports",
    permissions: [
      { actor: "user-42", scope: "/data", mode: "read" },
      { actor: "user-42", scope: "/out", mode: "commit" },
    ],
  });
  await store.commit({
    workspaceId,
    author: { by: { kind: "import", id: "nightly" } },
    edits: [
      { path: "/data/sales.txt", text: "40\n2\n" },
      { path: "/out/README", text: "Results go here.\n" },
      { path: "/salaries.txt", text: "Not for user-42.\n" },
    ],
  });
  const { id: sessionId } = await store.createSession({ workspaceId, actor: "user-42" });

  for (const command of ["ls", "echo $(($(paste -sd+ data/sales.txt))) | tee out/total.txt", "rm data/sales.txt"]) {
    const { stdout, sync } = await bash.execute({ workspaceId, sessionId, command });
    console.log(`$ ${command}\n${stdout}[${sync.status}]`, ...sync.added, ...sync.reasons.map(({ path }) => path));
  }

  const [latest] = (await store.listCommits({ workspaceId })).data;
  console.log(`The newest commit is by ${latest.actor}: ${latest.command}`);
} finally {
  await sandbox.close();
  await store.close();
  await bus.close();
  await rm(root, { recursive: true, force: true });
}
