import { expect, test } from "vitest";
import { collect } from "../../support/stack.ts";
import { model, stack } from "../rig.ts";

const SCRIPT = [{ bash: "echo one > a.txt" }, { bash: "echo two > a.txt" }, { text: "Wrote twice." }];

async function twoWrites(options = {}) {
  model.script = SCRIPT;
  const workspaceId = await stack.workspace({ files: { "/a.txt": "zero\n" } });
  const session = await stack.session(workspaceId, options);
  return { workspaceId, session, events: await session.run("Write twice.") };
}

async function fork(sessionId, cursor = undefined, token = undefined) {
  const json = cursor === undefined ? undefined : { cursor };
  const response = await stack.request("POST", `/v1/sessions/${sessionId}/fork`, { json, ...(token && { token }) });
  return { httpStatus: response.status, ...(await response.json()) };
}

const transcript = async (id) => (await stack.admin.sessions.transcript(id)).data;
const fileIn = async ({ workspaceId, head }) => (await stack.read(workspaceId, "/a.txt", { at: head })).trim();

test.for([false, true])(
  "a fork at any cursor has the conversation and the files of that moment (draft: %s)",
  async (draft) => {
    const { session, events } = await twoWrites({ draft });
    const whole = await transcript(session.id);
    let [commits, messages] = [0, 0];
    for (const { type, cursor } of events) {
      if (type === "commit.created") commits++;
      if (["inbox.read", "turn.finished", "tool.finished"].includes(type)) messages++;
      const forked = await fork(session.id, cursor);
      expect(forked).toMatchObject({ draft: true, status: "idle", forkedFrom: { sessionId: session.id, cursor } });
      expect(await fileIn(forked)).toBe(["zero", "one", "two"][commits]);
      const open =
        whole[messages]?.role === "tool"
          ? [{ ...whole[messages], isError: true, output: expect.stringContaining("forked") }]
          : [];
      expect(await transcript(forked.id)).toEqual([...whole.slice(0, messages), ...open]);
    }
    expect([commits, messages]).toEqual([2, 6]);
  },
);

test("a fork goes its own way, is billed for its own calls alone, and outlives its source", async () => {
  const { workspaceId, session, events } = await twoWrites();
  const forked = await fork(session.id, events.find(({ type }) => type === "tool.finished").cursor);
  await stack.admin.sessions.delete(session.id);
  model.script = [{}, { bash: "cat a.txt; echo other > a.txt" }, { text: "Done." }];

  const run = await collect(stack.admin.run(forked.id, "Do it another way."));

  expect(run.at(-1).data.reason).toBe("success");
  const { messages } = model.calls.at(-1);
  expect(messages[0].text).toBe("Write twice.");
  expect(messages.at(-1).text).toMatch(/^one\n/);
  expect(await stack.read(workspaceId, "/a.txt")).toBe("two\n");
  const now = await stack.admin.sessions.get(forked.id);
  expect(await fileIn(now)).toBe("other");
  expect(now.costUsd).toBeCloseTo(run.at(-1).data.costUsd, 10);
  expect((await stack.admin.agents.spend({ sessionId: forked.id })).data).toMatchObject([{ calls: 2 }]);
});

test("with no cursor a fork takes the present, and a fork of a fork keeps what that inherited", async () => {
  const { session } = await twoWrites();
  const first = await fork(session.id);
  expect(await transcript(session.id)).toHaveLength(6);
  for (const each of [first, await fork(first.id), await fork(first.id, 0)]) {
    expect(await transcript(each.id)).toEqual(await transcript(session.id));
    expect(await fileIn(each)).toBe("two");
  }
  const start = await fork(session.id, 0);
  expect([await transcript(start.id), await fileIn(start)]).toEqual([[], "zero"]);
});

test("a fork of a draft has that draft's unmerged changes to review, and only those", async () => {
  const { workspaceId, session } = await twoWrites({ draft: true });
  const { sessions } = stack.admin;
  const unmerged = await sessions.diff((await fork(session.id)).id);
  expect(unmerged.data).toMatchObject([{ path: "/a.txt", diff: expect.stringMatching(/-zero\n\+two/) }]);

  await sessions.merge(session.id, unmerged.to);
  const { id } = await fork(session.id);
  expect((await sessions.diff(id)).data).toEqual([]);
  await sessions.execute(id, { command: "echo three > a.txt" });
  await sessions.merge(id, (await sessions.diff(id)).to);
  expect(await stack.read(workspaceId, "/a.txt")).toBe("three\n");
});

test("a cursor past the end, another actor's token and a token for one session are refused", async () => {
  const { session } = await twoWrites();
  const tokenFor = async (more) => (await stack.admin.tokens.create(more)).token;
  expect(await fork(session.id, 1e12)).toMatchObject({
    httpStatus: 400,
    error: { message: expect.stringContaining("cursor") },
  });
  expect((await fork(session.id, 0, await tokenFor({ actor: "bob" }))).httpStatus).toBe(404);
  expect((await fork(session.id, 0, await tokenFor({ actor: "alice", sessionId: session.id }))).httpStatus).toBe(403);
  expect((await fork(session.id, 0, await tokenFor({ actor: "alice" }))).httpStatus).toBe(201);
});
