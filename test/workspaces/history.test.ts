import { afterAll, expect, test } from "vitest";
import { startModel } from "../support/scripted-model.ts";
import { useStack } from "../support/stack.ts";
import { exported, failure, grant, listing } from "./support.ts";

const model = await startModel();
afterAll(model.close);
const stack = useStack(() => model.environment);

const GIT = "git -c user.name=a -c user.email=a@example.com";
const namesIn = async (id) => (await stack.admin.workspaces.tree(id)).data.map(({ name }) => name);

/** Has the model run each command, and resolves to the run's id. */
async function run(session, ...commands) {
  const answers = [...commands.map((bash) => ({ bash })), { text: "Done." }];
  model.script = () => answers.shift();
  const events = await session.run("Go.");
  expect(events.at(-1).data.reason).toBe("success");
  return events.at(-1).runId;
}

test("a file's log says who changed it with which command, a page at a time", async () => {
  const id = await stack.workspace({ files: { "/src/a": "1\n" } });
  const session = await stack.session(id);
  for (const command of ["echo 2 > src/a", "echo x > src/ab", "chmod +x src/a", "rm -r src"])
    await session.exec(command);
  const first = await stack.admin.workspaces.commits(id, { path: "/src/a", limit: 3 });
  const rest = await stack.admin.workspaces.commits(id, { path: "/src/a", after: first.next });
  expect([...first.data, ...rest.data].map(({ actor, command, message }) => [actor, command ?? message])).toEqual([
    ["alice", "rm -r src"],
    ["alice", "chmod +x src/a"],
    ["alice", "echo 2 > src/a"],
    [null, "Write /src/a"],
  ]);
  expect(rest.next).toBeNull();
  expect((await stack.admin.workspaces.commits(id, { path: "/src" })).data).toHaveLength(5);
  expect(await stack.read(id, "/src/a", { at: rest.data[0].id })).toBe("1\n");
  expect((await stack.admin.workspaces.diff(id, { to: first.data[1].id })).data).toMatchObject([
    { path: "/src/a", before: { mode: 0o644 }, after: { mode: 0o755 } },
  ]);
});

test("a restore is a new commit with an old tree, or with one path of it, and sandboxes follow", async () => {
  const id = await stack.workspace({ files: { "/a": "1", "/d/b": "2" } });
  const [{ head }, session] = [await stack.admin.workspaces.get(id), await stack.session(id)];
  const { sync } = await session.exec("rm -r d; echo 3 > a; mkdir -p new/empty");

  expect(await stack.admin.workspaces.restore(id, head, { path: "/d/b" })).toMatchObject({ parent: sync.commit });
  expect((await session.exec("cat a d/b")).stdout).toBe("3\n2");
  await stack.admin.workspaces.restore(id, head);
  expect(listing(await exported(stack.admin, id))).toEqual(listing(await exported(stack.admin, id, { at: head })));
  expect((await session.exec("ls; cat a")).stdout).toBe("a\nd\n1");
  const foreign = (await stack.admin.workspaces.get(await stack.workspace())).head;
  expect((await failure(stack.admin.workspaces.restore(id, foreign))).code).toBe("not_found");
});

test("a fork has the files, grants and settings, and then goes its own way", async () => {
  const permissions = [grant("alice", "/", "commit"), grant("alice", "/hr", "none"), grant("bob", "/", "read")];
  const settings = { guards: { maxDeletes: 5 } };
  const id = await stack.workspace({ permissions, settings, tenantId: "acme", files: { "/hr/pay": "1", "/a": "old" } });
  const { head: at } = await stack.admin.workspaces.get(id);
  await stack.admin.workspaces.writeFile(id, "/a", "new");
  const alice = await stack.clientFor("alice");
  const fork = await alice.workspaces.fork(id, { name: "copy", at });
  expect(JSON.stringify(fork)).not.toContain("/hr");
  expect(await stack.admin.workspaces.get(fork.id)).toMatchObject({
    ...{ permissions, settings, tenantId: "acme" },
    forkedFrom: { workspaceId: id, commit: at },
  });
  expect((await (await stack.session(fork.id)).exec("ls; cat a; echo forked > a")).stdout).toBe("a\nold");
  expect([await stack.read(id, "/a"), await stack.read(fork.id, "/hr/pay")]).toEqual(["new", "1"]);
  expect((await failure((await stack.clientFor("bob")).workspaces.fork(id, { name: "x" }))).code).toBe("forbidden");
});

test("a revert undoes one run alone, and the model is told", async () => {
  const id = await stack.workspace({ files: { "/edited": "old\n", "/removed": "back\n" } });
  const session = await stack.session(id);
  const runId = await run(session, "echo 1 > edited; rm removed; mkdir d; touch d/made", "echo 2 > edited");
  await run(session, "touch later d/later");

  const commit = await stack.admin.sessions.revert(session.id, runId);
  expect(commit.counts).toEqual({ added: 1, modified: 1, deleted: 1 });
  expect((await session.exec("cat edited removed; ls later d/*")).stdout).toBe("old\nback\nd/later\nlater\n");
  await run(session);
  expect(JSON.stringify(model.calls.at(-1).messages)).toMatch(/reverted.*\/workspace\/edited/);
  expect((await failure(stack.admin.sessions.revert(session.id, runId))).message).toContain("is left to revert");
  expect((await failure(stack.admin.sessions.revert(session.id, "run_none"))).code).toBe("not_found");
});

test("a revert changes nothing if a path has been changed again", async () => {
  const id = await stack.workspace();
  const session = await stack.session(id);
  const runId = await run(session, "touch a b");
  await stack.admin.workspaces.writeFile(id, "/b", "mine");
  expect(await failure(stack.admin.sessions.revert(session.id, runId))).toMatchObject({
    code: "conflict",
    details: { reasons: [{ path: "/b" }] },
  });
  expect(await namesIn(id)).toEqual(["a", "b"]);
});

test("a revert undoes a run's git commits, unless the repository has been used since", async () => {
  const session = await stack.session(await stack.workspace());
  const commit = (name) => `echo ${name} > ${name}; git add ${name}; ${GIT} commit -qm ${name}`;
  await session.exec(`git init -q; ${commit("one")}`);
  await stack.admin.sessions.revert(session.id, await run(session, commit("two")));
  const third = await run(session, commit("three"));
  await session.exec(commit("four"));
  await stack.admin.sessions.revert(session.id, third);
  const { stdout, exitCode } = await session.exec("git fsck 2>&1 && git log --format=%s && ls");
  expect([stdout, exitCode]).toEqual(["four\nthree\none\nfour\none\n", 0]);
});

test("sessions side by side merge different paths, and keep a conflict off the head", async () => {
  const id = await stack.workspace({ files: { "/shared": "0\n" } });
  const [slow, quick] = [await stack.session(id), await stack.session(id)];
  const overtaken = async (command, other) => {
    const { id: executionId } = await stack.admin.sessions.execute(
      slow.id,
      { command: `${command}; echo ready; sleep 100` },
      { wait: false },
    );
    await slow.until("output.delta", ({ data }) => data.executionId === executionId);
    await quick.exec(other);
    await stack.request("POST", `/v1/executions/${executionId}/cancel`);
    return (await slow.until("execution.finished", ({ data }) => data.executionId === executionId)).data.sync;
  };
  expect((await overtaken("mkdir d; touch d/slow", "mkdir d; touch d/quick")).status).toBe("committed");
  const sync = await overtaken("echo slow > shared; touch also", "echo quick > shared");
  expect(sync).toMatchObject({ status: "conflict", reasons: [{ path: "/shared" }] });
  expect(await stack.read(id, "/shared", { at: sync.commit })).toBe("slow\n");
  expect((await slow.exec("cat shared; ls . d")).stdout).toBe("quick\n.:\nd\nshared\n\nd:\nquick\nslow\n");
});

async function draftIn(files, more = []) {
  const permissions = [grant("alice", "/", "propose"), grant("bob", "/", "commit"), ...more];
  const id = await stack.workspace({ permissions, files });
  const [draft, alice, bob] = [await stack.session(id), await stack.clientFor("alice"), await stack.clientFor("bob")];
  return { id, draft, alice, bob };
}

test("a reviewer merges the very commit that was read, and the rest stays to be reviewed", async () => {
  const { id, draft, alice, bob } = await draftIn({ "/a": "1\n" });
  await draft.exec("echo 2 > a");
  const review = await bob.sessions.diff(draft.id);
  expect(review.data).toMatchObject([{ path: "/a", diff: expect.stringContaining("-1\n+2\n") }]);
  expect((await bob.workspaces.drafts(id)).data).toMatchObject([{ sessionId: draft.id, to: review.to }]);
  await alice.workspaces.writeFile(id, "/unread", "x", { sessionId: draft.id });
  expect(await stack.read(id, "/a")).toBe("1\n");

  expect((await failure(alice.sessions.merge(draft.id, review.to))).code).toBe("forbidden");
  expect(await bob.sessions.merge(draft.id, review.to)).toMatchObject({ actor: "bob", sessionId: draft.id });
  expect([await stack.read(id, "/a"), await namesIn(id)]).toEqual(["2\n", ["a"]]);
  expect((await failure(bob.sessions.merge(draft.id, review.to))).code).toBe("conflict");
  const rest = await bob.sessions.diff(draft.id);
  expect(rest.data.map(({ path }) => path)).toEqual(["/unread"]);
  await bob.sessions.merge(draft.id, rest.to);
  expect((await bob.workspaces.drafts(id)).data).toEqual([]);
});

test("a draft is closed to readers, and to a reviewer who may not read or write all that it changes", async () => {
  const carol = [grant("carol", "/", "commit"), grant("carol", "/hidden", "none")];
  const dan = [grant("dan", "/", "read"), grant("dan", "/a", "commit")];
  const { id, draft } = await draftIn({}, [...carol, ...dan, grant("eve", "/", "read")]);
  const { sync } = await draft.exec("touch a hidden");
  const mergeAs = async (actor) => failure((await stack.clientFor(actor)).sessions.merge(draft.id, sync.commit));
  expect((await mergeAs("carol")).message).toBe("the draft also changes paths that carol may not read");
  expect((await mergeAs("dan")).message).toBe("nothing was changed: /hidden: this path is read-only");
  const eve = await stack.clientFor("eve");
  expect((await failure(eve.sessions.diff(draft.id))).code).toBe("not_found");
  expect((await eve.workspaces.drafts(id)).data).toEqual([]);
  await draft.until("commit.created");
  expect((await eve.events.list({ workspaceId: id, types: ["commit.created"] })).data).toEqual([]);
  expect(await namesIn(id)).toEqual([]);
});

test("a draft that conflicts is updated from the head, resolved and merged", async () => {
  const lines = "1\n2\n3\n4\n5\n";
  const files = { "/apart": lines, "/same": "0\n", "/gone": "0", "/binary": "\0", "/d/f": "0", "/e/f": "0" };
  const { id, draft, alice, bob } = await draftIn(files);
  const { sync } = await draft.exec(
    "sed -i s/1/one/ apart; echo draft > same; rm gone; printf '\\0d' > binary; echo 1 > d/f; rm -r e; touch e",
  );
  const head = await stack.session(id, { actor: "bob" });
  await head.exec(
    "sed -i s/5/five/ apart; echo head > same; echo 1 > gone; printf '\\0h' > binary; rm -r d; touch d e/g new",
  );
  const refusal = await failure(bob.sessions.merge(draft.id, sync.commit));
  expect(refusal).toMatchObject({ code: "conflict", message: expect.stringMatching(/\/apart: .*\/same: /) });

  const { conflicts } = await alice.sessions.update(draft.id);
  expect(conflicts.sort()).toEqual(["/binary", "/d", "/d/f", "/e", "/gone", "/same"]);
  expect((await draft.exec("cat apart same d/f; ls -F")).stdout).toBe(
    "one\n2\n3\n4\nfive\n<<<<<<< draft\ndraft\n=======\nhead\n>>>>>>> head\n1\napart\nbinary\nd/\ne\nnew\nsame\n",
  );
  await run(draft, "echo both > same");
  expect(JSON.stringify(model.calls.at(-1).messages)).toMatch(/draft was updated.*\/workspace\/same/);
  expect((await failure(bob.sessions.merge(draft.id, sync.commit))).message).toContain("updated since");
  await bob.sessions.merge(draft.id, (await bob.sessions.diff(draft.id)).to);
  expect((await head.exec("cat same; head -1 apart")).stdout).toBe("both\none\n");
});

test("a review leaves out .git, and a merge carries its commits but not its hooks or configuration", async () => {
  const { id, draft, bob } = await draftIn({});
  const head = await stack.session(id, { actor: "bob" });
  await head.exec("git init -q");
  await stack.admin.sessions.update(draft.id);
  await draft.exec(`touch f .git/hooks/pre-commit; git add f; ${GIT} commit -qm one; git config alias.x '!true'`);
  const review = await bob.sessions.diff(draft.id);
  expect(review.data.map(({ path }) => path)).toEqual(["/f"]);
  await bob.sessions.merge(draft.id, review.to);
  expect((await head.exec("git log --format=%s; git config alias.x; ls .git/hooks/pre-commit")).stdout).toBe("one\n");
});
