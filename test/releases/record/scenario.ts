import type { BelayClient } from "@belay/client";

/** What the tests need to know to go on with the stored work. The tokens are good for these fixtures alone. */
export interface Stored {
  workspaces: Record<"shop" | "notes" | "gated", string>;
  sessions: Record<"talk" | "keyed" | "draft" | "waiting", string>;
  tokens: Record<string, string>;
  /** What the direct subscriber connects with, and the cursor of the last event that it acknowledged. */
  subscriber?: { user: string; password: string; stream: string; consumer: string; apiPrefix: string; read: number };
}

/** The model runs a message that starts with `$`, and then says that it is done. */
export function script({ messages }: { messages: { role: string; text: string }[] }): object {
  const { role, text } = messages.at(-1);
  if (role === "tool") return { text: "Done.", usage: { cached: 40 } };
  return text.startsWith("$ ") ? { thinking: "A command will do.", bash: text.slice(2) } : { text: "Still here." };
}

/** Stores some of everything, through a release's own client. It ends with a run that waits for an approval. */
export async function storeEverything(admin: BelayClient): Promise<Stored> {
  const { workspaces, sessions, team, agents } = admin;
  const run = async (sessionId: string, text: string): Promise<void> => {
    for await (const event of admin.run(sessionId, text))
      if (event.type === "run.finished" && event.data.reason !== "success") throw new Error(JSON.stringify(event.data));
  };
  const alice = { actor: "alice", scope: "/", mode: "commit" } as const;
  const shop = await workspaces.create({
    name: "shop",
    tenantId: "acme",
    settings: { guards: { maxDeletes: 50 }, ignore: ["build/"] },
    permissions: [
      alice,
      { actor: "bob", scope: "/", mode: "read" },
      { actor: "bob", scope: "/src", mode: "propose" },
      { actor: "bob", scope: "/salaries", mode: "none" },
    ],
  });
  const notes = await workspaces.create({ name: "notes", permissions: [alice] });
  const gated = await workspaces.create({
    name: "gated",
    tenantId: "globex",
    permissions: [{ ...alice, actor: "carol" }],
    settings: { approval: { rules: [{ match: "touch *", action: "ask" }] } },
  });
  const files = {
    "/src/cart.js": "export const total = 0;\n",
    "/salaries/2026.csv": "alice,1\n",
    "/naïve 文件.bin": new Uint8Array([0, 255, 13, 10]),
    // Several chunks, which compress to almost nothing.
    "/large.txt": "0123456789abcde\n".repeat(320 * 1024),
  };
  for (const [path, content] of Object.entries(files)) await workspaces.writeFile(shop.id, path, content);
  await workspaces.writeFile(notes.id, "/notes.txt", "one\n");

  const fallbacks = [{ provider: "openai", model: "gpt-5" }];
  const clerk = await agents.create({ name: "Clerk", tenantId: "acme", budgetUsd: 5, fallbacks });
  const scribe = await agents.create({ name: "Scribe", primaryProvider: "openai", primaryModel: "gpt-5" });
  const talk = await sessions.create({ workspaceId: notes.id, actor: "alice" });
  await run(talk.id, "$ echo two >> notes.txt");
  const keyed = await sessions.create({
    workspaceId: shop.id,
    actor: "alice",
    key: "order-7",
    agentId: clerk.id,
    budgetUsd: 1,
  });
  await run(keyed.id, "$ echo 'echo hi' > run.sh; chmod +x run.sh; ln -s src/cart.js link; mkdir empty");
  await run(keyed.id, "Thank you.");
  await sessions.fork(keyed.id);
  // Output too long to be kept inline.
  await sessions.execute(keyed.id, { command: "printf 'a\\0b'; yes | head -c 400000; echo oops >&2; exit 3" });
  const draft = await sessions.create({ workspaceId: shop.id, actor: "bob", agentId: scribe.id, draft: true });
  await run(draft.id, "$ echo 'export const tax = 1;' > src/tax.js");
  await workspaces.deleteFile(shop.id, "/run.sh");
  await workspaces.restore(shop.id, (await workspaces.commits(shop.id)).data[1].id);
  await workspaces.fork(notes.id, { name: "notes, forked" });
  await workspaces.delete((await workspaces.create({ name: "erased", permissions: [] })).id);

  await team.saveMemory(shop.id, { actor: "alice", text: "Invoices go out on Fridays.", tags: ["billing"] });
  const task = await team.createTask(shop.id, { title: "Add tax", description: "To the cart." });
  await team.updateTask(shop.id, task.id, { status: "in_progress", comment: "Begun." });
  await team.post(shop.id, "Who reviews the draft?");
  await admin.connectors.put("alice", "example", {
    baseUrl: "https://api.example.com",
    headers: { authorization: "Bearer fixture" },
    allow: [{ method: "GET", path: "/" }],
  });

  const tokens = { audit: (await admin.subscribers.create({ name: "audit", types: ["commit.created"] })).token };
  for (const [name, request] of Object.entries({
    alice: { actor: "alice" },
    bob: { actor: "bob" },
    carol: { actor: "carol" },
    readOnly: { actor: "alice", readOnly: true },
    narrowed: { actor: "alice", sessionId: keyed.id, expiresInSeconds: 3600 },
    revoked: { actor: "alice" },
  })) {
    const { id, token } = await admin.tokens.create(request);
    if (name === "revoked") await admin.tokens.revoke(id);
    tokens[name] = token;
  }

  const waiting = await sessions.create({ workspaceId: gated.id, actor: "carol" });
  await sessions.execute(waiting.id, { command: "touch denied" });
  await admin.approvals.decide((await admin.approvals.list()).data[0].id, { decision: "deny", reason: "Not yet." });
  for await (const event of admin.run(waiting.id, "$ touch approved")) if (event.type === "approval.requested") break;

  return {
    workspaces: { shop: shop.id, notes: notes.id, gated: gated.id },
    sessions: { talk: talk.id, keyed: keyed.id, draft: draft.id, waiting: waiting.id },
    tokens,
  };
}
