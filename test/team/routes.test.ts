import { teamLimits } from "@belay/protocol";
import { beforeAll, describe, expect, test } from "vitest";
import { useStack } from "../support/stack.ts";

const stack = useStack();
const permissions = [
  { actor: "alice", scope: "/", mode: "commit" },
  { actor: "bob", scope: "/docs", mode: "read" },
  { actor: "banned", scope: "/", mode: "none" },
];
const as = {};
beforeAll(async () => {
  for (const actor of ["alice", "bob", "banned", "stranger"]) as[actor] = await stack.clientFor(actor);
});
const refused = (promise, code, message = "") =>
  expect(promise).rejects.toMatchObject({ code, message: expect.stringContaining(message) });

/** The team's events that `client` is shown, up to the first post. */
async function eventsFor(client, workspaceId) {
  await stack.admin.team.post(workspaceId, "the end");
  const events = [];
  for await (const event of client.events.follow({ workspaceId })) {
    if (event.type === "chat.posted") return events;
    if (/^(memory|task)\./.test(event.type)) events.push(event);
  }
}

describe("memory", () => {
  const FACTS = {
    deploys: "The project deploys on Tuesdays, after the project review.",
    database: "The project's database is Postgres.",
    style: "The project uses tabs.",
    tax: "Rounding happens in src/billing/tax.ts",
    owner: "Änderungen prüft das Büro in Köln.",
    quote: "O'Brien & co (the client) want <b>bold</b> | 100%",
  };
  let workspaceId: string;
  beforeAll(async () => {
    workspaceId = await stack.workspace({ permissions });
    for (const [tag, text] of Object.entries(FACTS)) await as.alice.team.saveMemory(workspaceId, { text, tags: [tag] });
  });
  const search = async (query) => (await as.alice.team.memories(workspaceId, query)).data.map(({ tags }) => tags[0]);

  test.each([
    ["deploying", ["deploys"]],
    ["Which database does the project have?", ["database", "style", "deploys"]],
    ["project tabs", ["style", "database", "deploys"]],
    ["billing", ["tax"]],
    ["tax.ts", ["tax"]],
    ["Köln", ["owner"]],
    ["owner", ["owner"]],
    ["brien' & !(bold:* \\", ["quote"]],
    ["the of", []],
    ["kubernetes", []],
  ])("searching for %j finds %j", async (query, found) => {
    expect(await search({ query })).toEqual(found);
  });

  test("a rare word outweighs a common one", async () => {
    expect((await search({ query: "project rounding" }))[0]).toBe("tax");
  });

  test("lists and searches are paged, and narrowed by a tag however it is typed", async () => {
    const first = await as.alice.team.memories(workspaceId, { limit: 4 });
    expect(await search({ after: first.next })).toEqual(["database", "deploys"]);
    const best = await as.alice.team.memories(workspaceId, { query: "project tabs", limit: 1 });
    expect(await search({ query: "project tabs", after: best.next })).toEqual(["database", "deploys"]);
    expect(await search({ query: "project", tag: " Style " })).toEqual(["style"]);
  });

  test("a memory and its events are for its actor and the admin alone, and forgetting leaves no text", async () => {
    const workspaceId = await stack.workspace({ permissions });
    const { id } = await as.alice.team.saveMemory(workspaceId, { text: "a private matter" });
    expect((await as.bob.team.memories(workspaceId, { query: "private" })).data).toEqual([]);
    await refused(as.bob.team.memories(workspaceId, { actor: "alice" }), "forbidden");
    await refused(as.bob.team.saveMemory(workspaceId, { actor: "alice", text: "planted" }), "forbidden");
    await refused(as.bob.team.forgetMemory(workspaceId, id), "not_found");
    await refused(stack.admin.team.saveMemory(workspaceId, { text: "whose?" }), "invalid_request", "actor");
    expect((await stack.admin.team.memories(workspaceId)).data).toMatchObject([{ id, actor: "alice" }]);

    await stack.admin.team.forgetMemory(workspaceId, id);
    expect((await as.alice.team.memories(workspaceId)).data).toEqual([]);
    expect((await eventsFor(as.alice, workspaceId)).map(({ type, data }) => [type, data])).toEqual([
      ["memory.saved", { memoryId: id }],
      ["memory.forgotten", { memoryId: id }],
    ]);
    expect(await eventsFor(as.bob, workspaceId)).toEqual([]);
  });
});

describe("the board", () => {
  test("of many claims at once, one succeeds", async () => {
    const actors = Array.from({ length: 12 }, (_, index) => `worker-${index}`);
    const workspaceId = await stack.workspace({
      permissions: actors.map((actor) => ({ actor, scope: "/", mode: "read" })),
    });
    const { id } = await stack.admin.team.createTask(workspaceId, { title: "wanted" });
    const clients = await Promise.all(actors.map((actor) => stack.clientFor(actor)));
    const claims = await Promise.allSettled(clients.map((client) => client.team.claimTask(workspaceId, id)));
    const winner = claims.findIndex(({ status }) => status === "fulfilled");
    expect(claims.toSpliced(winner, 1).map(({ reason }) => reason?.code)).toEqual(Array(11).fill("conflict"));
    expect((await stack.admin.team.task(workspaceId, id)).claimedBy.actor).toBe(actors[winner]);
  });

  test("each change to a task is an event that the whole team sees", async () => {
    const workspaceId = await stack.workspace({ permissions });
    const { id } = await as.alice.team.createTask(workspaceId, { title: "Write docs", description: "All of them" });
    await as.bob.team.claimTask(workspaceId, id);
    await as.bob.team.claimTask(workspaceId, id);
    await as.bob.team.updateTask(workspaceId, id, { status: "blocked", comment: "Which ones?" });
    expect((await as.alice.team.tasks(workspaceId, { status: "blocked" })).data).toMatchObject([{ id }]);
    expect((await as.alice.team.tasks(workspaceId, { status: "todo" })).data).toEqual([]);
    await as.alice.team.updateTask(workspaceId, id, { status: "todo", description: "" });
    expect(await as.bob.team.task(workspaceId, id)).toMatchObject({
      description: "",
      claimedBy: null,
      comments: [{ author: { actor: "bob", sessionId: null }, text: "Which ones?" }],
    });
    await refused(as.bob.team.deleteTask(workspaceId, id), "forbidden", "cancel it instead");
    await as.alice.team.deleteTask(workspaceId, id);
    await refused(as.alice.team.task(workspaceId, id), "not_found");

    const events = await eventsFor(as.bob, workspaceId);
    expect(events.map(({ type, data }) => [type, data.by.actor, data.task?.status])).toEqual([
      ["task.created", "alice", "todo"],
      ["task.claimed", "bob", "in_progress"],
      ["task.updated", "bob", "blocked"],
      ["task.updated", "alice", "todo"],
      ["task.deleted", "alice", undefined],
    ]);
  });

  test("a task cannot be reached through another workspace", async () => {
    const [theirs, mine] = [await stack.workspace({ permissions: [] }), await stack.workspace()];
    const { id } = await stack.admin.team.createTask(theirs, { title: "theirs" });
    for (const method of ["task", "claimTask", "deleteTask"])
      await refused(as.alice.team[method](mine, id), "not_found");
    await refused(as.alice.team.updateTask(mine, id, { status: "done" }), "not_found");
  });
});

test("posts made at once are numbered without gaps, announced in order and paged from the newest", async () => {
  const workspaceId = await stack.workspace({ permissions });
  const numbers = Array.from({ length: 15 }, (_, index) => index + 1);
  await Promise.all(numbers.map((n) => as.bob.team.post(workspaceId, `post ${n}`)));
  const first = await as.alice.team.posts(workspaceId, { limit: 10 });
  const second = await as.alice.team.posts(workspaceId, { after: first.next });
  expect([...first.data, ...second.data].map(({ number }) => number)).toEqual(numbers.toReversed());
  const announced = async () => (await as.alice.events.list({ workspaceId, types: ["chat.posted"] })).data;
  await expect.poll(async () => (await announced()).map(({ data }) => data.post.number)).toEqual(numbers);
});

test("an Idempotency-Key makes a post once", async () => {
  const workspaceId = await stack.workspace();
  const options = { json: { text: "once" }, headers: { "idempotency-key": "k" } };
  const post = async () => (await stack.request("POST", `/v1/workspaces/${workspaceId}/chat`, options)).json();
  expect(await post()).toEqual(await post());
  expect((await stack.admin.team.posts(workspaceId)).data).toHaveLength(1);
});

test("whoever can read nothing in a workspace is not on its team", async () => {
  const workspaceId = await stack.workspace({ permissions });
  await stack.admin.team.post(workspaceId, "for the team");
  await stack.admin.team.createTask(workspaceId, { title: "for the team" });
  const { id: sessionId } = await stack.session(workspaceId);
  for (const { team } of [as.banned, as.stranger, await stack.clientFor("alice", { sessionId })]) {
    for (const list of ["posts", "tasks", "memories"]) await refused(team[list](workspaceId), "forbidden");
    await refused(team.post(workspaceId, "hello"), "forbidden");
  }
  await eventsFor(as.alice, workspaceId);
  const shown = await as.banned.events.list({ workspaceId, types: ["chat.posted", "task.created"] });
  expect(shown.data).toEqual([]);
});

test("text is kept as it was written, up to its limit, and goes with its workspace", async () => {
  const workspaceId = await stack.workspace();
  const text = "'; drop table posts; -- <b>\r\n\t😀\\".padEnd(teamLimits.textChars, "x");
  expect((await as.alice.team.post(workspaceId, text)).text).toBe(text);
  expect((await as.alice.team.saveMemory(workspaceId, { text, tags: ['a"b,{c}'] })).tags).toEqual(['a"b,{c}']);
  await as.alice.team.createTask(workspaceId, { title: "long", description: text });
  await refused(as.alice.team.post(workspaceId, `${text}xx`), "invalid_request", "at most 16000 characters");
  await refused(
    as.alice.team.createTask(workspaceId, { title: "t", description: `${text}xx` }),
    "invalid_request",
    "at most",
  );
  await refused(as.alice.team.post(workspaceId, "a\0b"), "invalid_request", "NUL");
  await stack.admin.workspaces.delete(workspaceId);
  await refused(stack.admin.team.posts(workspaceId), "not_found");
});
