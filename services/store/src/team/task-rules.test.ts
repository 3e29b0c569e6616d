import { teamLimits } from "@belay/protocol";
import { expect, test } from "vitest";
import { claimed, patched } from "./task-rules.ts";

const person = { actor: "alice", sessionId: null, agentName: null };
const agent = { actor: "alice", sessionId: "ses_1", agentName: "Ada" };
const sibling = { ...agent, sessionId: "ses_2" };
const task = (status, claimedBy = null, commentCount = 0) => ({ id: "task_1", status, claimedBy, commentCount });

test.each([
  ["a free task", task("todo")],
  ["one that was released while blocked", task("blocked")],
  ["its own", task("in_review", agent)],
])("an agent can claim %s", (_, wanted) => {
  expect(claimed(wanted, agent)).toMatchObject({ status: "in_progress", claimedBy: agent });
});

test.each([
  [task("in_progress", sibling), "is claimed by Ada (alice's agent in ses_2)"],
  [task("in_progress", person), "is claimed by alice"],
  [task("done", agent), "is done"],
  [task("cancelled"), "is cancelled"],
])("an agent cannot claim %j", (wanted, reason) => {
  expect(() => claimed(wanted, agent)).toThrow(reason);
});

test.each([
  ["finishing keeps the holder", task("in_progress", agent), agent, { status: "done" }, task("done", agent)],
  ["releasing reopens", task("in_progress", agent), agent, { release: true }, task("todo")],
  ["releasing keeps another status", task("blocked", agent), agent, { release: true }, task("blocked")],
  ["todo releases", task("in_progress", agent), agent, { status: "todo" }, task("todo")],
  ["starting claims", task("todo"), agent, { status: "in_progress" }, task("in_progress", agent)],
  ["anyone comments", task("in_progress", agent), sibling, { comment: "hi" }, task("in_progress", agent, 1)],
  ["a person overrules", task("in_progress", agent), person, { release: true }, task("todo")],
])("%s", (_, before, by, patch, after) => {
  expect(patched(before, by, patch)).toEqual(after);
});

test.each([
  [task("todo"), { release: false }, "give a status, a comment or release"],
  [task("todo"), { release: true, status: "in_progress" }, "cannot be in_progress"],
  [task("in_progress", sibling), { status: "in_progress" }, "you can only comment"],
  [task("in_progress", sibling), { release: true }, "you can only comment"],
  [task("todo", null, teamLimits.commentsPerTask), { comment: "more" }, "which is the limit"],
])("%j refuses an agent's %j", (before, patch, reason) => {
  expect(() => patched(before, agent, patch)).toThrow(reason);
});
