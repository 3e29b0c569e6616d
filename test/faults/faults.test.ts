import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { scratchDirectory } from "../support/scratch.ts";
import { check } from "./checker.ts";
import { faultRun } from "./fault-run.ts";
import { DECK } from "./faults.ts";
import { distinct } from "./rules/facts.ts";

/** Longer than the runner's own patience, so that work that is stuck is reported as such. */
const HANG_MS = 480_000;
/** The two runs mostly wait, so they go side by side. */
const TOGETHER = { concurrent: true };

describe("10 sessions on two replicas of each service, through one of every fault", TOGETHER, () => {
  const directory = scratchDirectory();
  const run = {};
  beforeAll(async () => {
    Object.assign(run, await faultRun({ directory, seed: "suite", faults: DECK.length, meanGapMs: 600, users: 10 }));
  }, HANG_MS);

  test("nothing is lost, repeated or left unanswered", () => {
    expect(run.violations, readFileSync(join(directory, "faults.log"), "utf8")).toEqual([]);
    expect(run.figures.faults).toBe(DECK.length);
    expect(run.figures.messages).toBeGreaterThanOrEqual(20);
    expect(run.figures.commits).toBeGreaterThanOrEqual(20);
  });

  // Which session is first is chance, and a user's is held to more rules than a sub-agent's or the spender's.
  const firstIn = (log, type, sessionIds) =>
    log.find((event) => event.type === type && sessionIds.includes(event.sessionId));
  const users = () => run.evidence.sessions.map(({ sessionId }) => sessionId);
  const first = (log, type) => firstIn(log, type, users());
  const spenders = (log, type) => firstIn(log, type, run.evidence.allowances[0].sessionIds);
  const drop = (list, item) => list.splice(list.indexOf(item), 1);
  const repeat = (log, event) => log.splice(log.indexOf(event) + 1, 0, { ...event, id: "ev_again" });

  test.for([
    ["a message that was never read", ({ log }) => drop(log, first(log, "inbox.read")), "was read 0 times"],
    ["a message stored twice", ({ log }) => repeat(log, first(log, "message.received")), "was stored 2 times"],
    ["a run that never ended", ({ log }) => drop(log, first(log, "run.finished")), 'ended in "nothing"'],
    [
      "a spender's run that never ended",
      ({ log }) => drop(log, spenders(log, "run.finished")),
      /another run|never fin/,
    ],
    ["a command that ran twice", ({ commandsRun }) => commandsRun.push(commandsRun[0]), "ran 2 times"],
    ["a command that ran unrecorded", ({ commandsRun }) => commandsRun.push("cmd-0"), "the log has no start"],
    ["a command without a result", ({ log }) => drop(log, first(log, "execution.finished")), "has 0 results"],
    ["a call with two results", ({ log }) => repeat(log, first(log, "tool.finished")), "answers no open call"],
    ["a call without a result", ({ log }) => drop(log, first(log, "tool.finished")), "without a result"],
    ["a turn by a second writer", ({ log }) => repeat(log, first(log, "turn.finished")), "a turn that is not open"],
    [
      "a commit that left the history",
      ({ workspaces }) => Object.values(workspaces).map(({ commits }) => commits.splice(0)),
      "is not in the history",
    ],
    [
      "a change that left the files",
      ({ workspaces }) => Object.values(workspaces).map((workspace) => (workspace.files = {})),
      'holds "", not',
    ],
    [
      "contents that were removed",
      ({ versions }) => Object.assign(Object.values(versions).flat()[0], { text: undefined, error: "404" }),
      "cannot be read at",
    ],
    [
      "contents that changed",
      ({ versions }) => Object.values(versions).flatMap((files) => files.map((file) => (file.text = "other"))),
      "not what was written",
    ],
    ["a reader that missed an event", ({ readers }) => readers[0].events.shift(), "where the log has session.created"],
    ["a reader that got an event twice", ({ readers: [{ events }] }) => events.push(events[0]), "again, or late"],
    ["an event of the wrong tenant", ({ log }) => (first(log, "run.started").tenantId = "other"), "is marked as"],
    ["a spender's event of the wrong tenant", ({ log }) => (spenders(log, "run.started").tenantId = "b"), "is marked"],
    ["a turn on another's key", ({ tenants }) => (tenants[0].key = "other"), "ran on key-of-"],
    ["a delivery to another tenant", ({ deliveries }) => (deliveries[0].to = "other"), "webhook got an event of"],
    ["a trespass", ({ trespasses }) => trespasses.push({ request: "GET /", status: 200 }), "another tenant's GET"],
    ["a webhook that missed events", ({ deliveries }) => deliveries.splice(0), "was never delivered"],
    ["deliveries out of order", ({ deliveries }) => deliveries.reverse(), "overtook an earlier event"],
    ["a result that nobody gave", (evidence) => Object.assign(evidence, { posts: [], answers: [] }), "nobody gave"],
    ["a budget that was passed", ({ allowances }) => (allowances[0].budgetUsd /= 100), "was spent of a budget"],
    ["a turn billed twice", ({ log }) => repeat(log, first(log, "cost.recorded")), "was billed 2 times"],
  ])("the checker notices %s", ([, spoil, finding]) => {
    const evidence = structuredClone({ ...run.evidence, log: distinct(run.evidence.log) });
    spoil(evidence);
    expect(check(evidence).join("\n")).toMatch(finding);
  });
});

const LONG = { ...TOGETHER, timeout: HANG_MS };
test("on a three-node NATS cluster, killing the stream's leader loses nothing", LONG, async () => {
  const shape = { natsCount: 3, replicas: 1, users: 4 };
  const { violations, figures } = await faultRun({
    directory: scratchDirectory(),
    seed: "suite",
    leaderKills: 1,
    ...shape,
  });
  expect(violations).toEqual([]);
  expect(figures.faults).toBe(1);
});
