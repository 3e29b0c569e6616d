import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { removeTree } from "../../services/sandbox/src/disk/handle.ts";
import { scratchDirectory } from "../support/scratch.ts";
import { useStack } from "../support/stack.ts";
import { failure, sh, tarOf } from "../workspaces/support.ts";
import { deepPath, lockFile } from "./shapes.ts";

const stack = useStack();

test("directories 2,000 deep are committed, hydrated and removed", async () => {
  const id = await stack.workspace();
  const made = await (await stack.session(id)).exec(`mkdir -p ${deepPath(2000)}`);
  expect(made.sync).toMatchObject({ status: "committed", counts: { added: 2000 } });
  const removed = await (await stack.session(id)).exec("rm -r a");
  expect(removed.sync).toMatchObject({ status: "committed", counts: { deleted: 2000 } });
});

test("a tree deeper than any path is removed", async () => {
  const root = join(scratchDirectory(), "top");
  execFileSync("perl", ["-e", 'mkdir $ARGV[0]; chdir $ARGV[0]; for (1..5000) { mkdir "a"; chdir "a" }', root]);
  await removeTree(root);
  expect(existsSync(root)).toBe(false);
});

test("a small archive whose directories come to too much is refused, naming the limit", async () => {
  const entries = Array.from({ length: 40 }, (_, n) => ({ name: `${n}/${deepPath(2000)}` }));
  const refusal = await failure(stack.admin.workspaces.importArchive(await stack.workspace(), await tarOf(...entries)));
  expect(refusal).toMatchObject({ code: "too_large", message: expect.stringContaining("over 134217728 characters") });
});

test("an archive whose global header would be copied for ever is refused, naming the limit", async () => {
  const records = Array.from({ length: 101 }, (_, n) => `key${n}=1`).join(",");
  const archive = sh(scratchDirectory(), `touch file; tar -c --format=posix --pax-option=${records} file`);
  const refusal = await failure(stack.admin.workspaces.importArchive(await stack.workspace(), archive));
  expect(refusal).toMatchObject({ code: "too_large", message: expect.stringContaining("over 100 records") });
});

test("ignore patterns that would match for hours reject the command, and name the limit", async () => {
  const session = await stack.session(await stack.workspace({ settings: { ignore: [`${"a/**/".repeat(30)}b`] } }));
  const { sync } = await session.exec(`mkdir -p ${deepPath(100)}`);
  expect(sync).toMatchObject({ status: "rejected", reasons: [{ code: "ignore_too_slow" }] });
  expect(await session.exec("ls")).toMatchObject({ stdout: "", notices: [expect.stringContaining("rebuilt")] });
});

test("under 1,000 approval rules, a long script is judged to its last line, and one nested past reason asks", async () => {
  const rules = Array.from({ length: 1000 }, (_, n) => ({ match: `tool-${n} *`, action: "deny" }));
  const session = await stack.session(await stack.workspace({ settings: { approval: { rules } } }));
  const script = Array.from({ length: 10_000 }, (_, n) => `: ${n}\n`).join("");
  expect((await session.exec(script)).exitCode).toBe(0);
  expect((await session.exec(`${script}tool-999`)).status).toBe("denied");
  expect((await session.exec("sudo env A=1 bash -c 'eval eval tool-1'")).status).toBe("denied");
  expect((await session.exec("eval ".repeat(4000))).status).toBe("awaiting_approval");
});

test("a body with a great many unknown keys gets a short refusal", async () => {
  const answerTo = async (length) => {
    const json = { name: "w", permissions: [], ...Object.fromEntries(Array.from({ length }, (_, n) => [`k${n}`, 0])) };
    const response = await stack.request("POST", "/v1/workspaces", { json });
    return [response.status, (await response.json()).error.message];
  };
  expect(await answerTo(300_000)).toEqual([413, "the JSON has over 100000 values, which is the limit"]);
  expect(await answerTo(1000)).toEqual([400, 'body: Unrecognized keys: "k0", "k1", "k2", "k3", "k4" and 995 more']);
});

test("an update merges lock files that both sides changed", async () => {
  const id = await stack.workspace({ files: { "/lock.json": lockFile(2000).join("") } });
  const [draft, head] = [await stack.session(id, { draft: true }), await stack.session(id)];
  await draft.exec("sed -i 10s/.*/draft/ lock.json");
  await head.exec("sed -i 1990s/.*/head/ lock.json");
  expect((await stack.admin.sessions.update(draft.id)).conflicts).toEqual([]);
  expect((await draft.exec("grep -nx -e draft -e head lock.json")).stdout).toBe("10:draft\n1990:head\n");
});

test("an update settles conflicts at every level of a deep tree", async () => {
  const id = await stack.workspace();
  const head = await stack.session(id);
  await head.exec(`mkdir -p ${deepPath(50)}`);
  const draft = await stack.session(id, { draft: true });
  await Promise.all([draft.exec("chmod -R 700 a"), head.exec("chmod -R 750 a")]);
  expect((await stack.admin.sessions.update(draft.id)).conflicts).toHaveLength(50);
  expect((await draft.exec("find a -perm 700 | wc -l")).stdout).toBe("50\n");
});

test("a file with more secrets than a scan holds is rejected, naming the limit", async () => {
  const id = await stack.workspace({ settings: { guards: { secrets: true } } });
  const tokens = Array.from({ length: 11_000 }, (_, n) => `ghp_${String(n).padStart(36, "x")}\n`).join("");
  expect((await failure(stack.admin.workspaces.writeFile(id, "/tokens", tokens))).message).toContain(
    "over 10000 secrets",
  );
});
