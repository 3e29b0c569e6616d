import { ApprovalPolicy } from "@belay/protocol";
import { expect, test } from "vitest";
import { judgeCommand } from "./approval-policy.thread.ts";

const open = ApprovalPolicy.parse({
  rules: [
    { match: "git push --dry-run *", action: "allow" },
    { match: " git  push * ", action: "ask" },
    { match: "rm -rf *", action: "deny" },
  ],
});

test.for([
  ["git status", "allow"],
  ["git push", "ask"],
  ["git push --dry-run origin", "allow"],
  ["git pushed", "allow"],
  ["echo 'git push'; echo rm -rf x # rm -rf y", "allow"],
  ["cat <<'EOF'\nrm -rf x\nEOF", "allow"],
  [`'git'   "push" origin`, "ask"],
  ["GIT_TRACE=1 git push > log 2>&1", "ask"],
  ["ls && git push | cat", "ask"],
  ["git push; rm -rf build", "deny"],
  ["echo $(rm -rf x)", "deny"],
  ['echo "`rm -rf x`"', "deny"],
  ["cat <<EOF\n$(rm -rf x)\nEOF", "deny"],
  ["for d in a b; do (rm -rf $d) & done", "deny"],
  ["f() { git push; }", "ask"],
  ["/usr/bin/git push", "ask"],
  ["env A=1 timeout 5s git push", "ask"],
  ["sudo -u deploy git push", "ask"],
  ["ls | xargs -0 rm -rf", "deny"],
  ["ls | xargs grep rm -rf", "allow"],
  [`bash -lc "cd x && sh -c 'rm -rf y'"`, "deny"],
  ["eval git push", "ask"],
  ["$tool push", "ask"],
  ["$HOME/bin/tool run", "allow"],
  ["echo 'never closed", "ask"],
  ["if then fi (", "ask"],
  ["# nothing", "allow"],
])("%j: %s", ([script, action]) => {
  expect(judgeCommand(open, script)).toBe(action);
});

test("under a default of deny, only what a rule allows as it is written runs", () => {
  const closed = ApprovalPolicy.parse({ default: "deny", rules: [{ match: "ls *", action: "allow" }] });
  const scripts = ["ls", "ls -l | ls", "ls; cat x", "ls $(cat x)", "./ls", "sudo ls"];
  expect(scripts.map((script) => judgeCommand(closed, script))).toEqual([
    "allow",
    "allow",
    "deny",
    "deny",
    "deny",
    "deny",
  ]);
});

test("a script nested past all reason asks", () => {
  expect(judgeCommand(open, `${"echo $(".repeat(5000)}ls${")".repeat(5000)}`)).toBe("ask");
  expect(judgeCommand(open, `${"env ".repeat(2000)}ls`)).toBe("ask");
});
