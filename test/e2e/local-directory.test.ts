import { execFileSync } from "node:child_process";
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { belay, startBelay } from "../support/cli.ts";
import { scratchDirectory } from "../support/scratch.ts";
import { ADMIN_TOKEN, useStack } from "../support/stack.ts";

const stack = useStack();
const env = () => ({ BELAY_URL: stack.url, BELAY_TOKEN: ADMIN_TOKEN, TMPDIR: scratchDirectory() });
const exec = (command, cwd, ...flags) => belay(["exec", command, ...flags], { cwd, env: env() });
const read = (...names) => readFileSync(join(...names), "utf8");

/** Applies what `command` does, after `meanwhile` has changed the directory behind its back. */
async function applyAfter(command, cwd, meanwhile) {
  const running = startBelay(["exec", `${command}; echo waiting; sleep 600`, "--apply"], { cwd, env: env() });
  await expect.poll(() => running.output.stdout).toContain("waiting");
  meanwhile();
  const [session] = (await stack.admin.sessions.list()).data;
  await stack.admin.sessions.abort(session.id);
  return running.ended;
}

test("exec prints the command's streams, exits with its code, and leaves the directory alone", async () => {
  const directory = scratchDirectory({ "a.txt": "one\n" });
  const { code, stdout, stderr } = await exec("cat a.txt; echo two > a.txt; echo oops >&2; exit 7", directory);
  expect({ code, stdout }).toEqual({ code: 7, stdout: "one\n" });
  expect(stderr).toMatch(/oops\n.*-one\n\+two\n.*unchanged/s);
  expect(read(directory, "a.txt")).toBe("one\n");
});

test("an import honours .gitignore files, also above the directory, and says what it left out", async () => {
  const repository = scratchDirectory({
    ".git/HEAD": "",
    ".gitignore": "\uFEFF*.log\r\nbuild/ \r\n",
    "app/.gitignore": "!keep.log\n",
    "app/.git": "gitdir: elsewhere",
    "lib/.gitignore": "!keep.log\n",
    ...Object.fromEntries(
      ["keep.log", "drop.log", "build/x", ".env.local", "src/.env", "src/a"].map((name) => [`lib/${name}`, ""]),
    ),
    "app/own.log": "",
  });
  writeFileSync(Buffer.from(`${repository}/lib/\xff`, "latin1"), "");
  const { stdout, stderr } = await exec("find . -type f | sort | xargs", repository, "--dir", "lib");
  expect(stdout).toBe("./.gitignore ./keep.log ./src/a\n");
  expect(stderr).toContain(".env.local (may hold secrets), build (in .gitignore), drop.log (in .gitignore)");
  expect(stderr).toContain("\uFFFD (its name is not UTF-8)");
  // A repository inside another has only its own rules.
  expect((await exec("ls -A | xargs", repository, "--dir", "app")).stdout).toBe(".gitignore own.log\n");
});

test("--apply writes every kind of change, and touches nothing else", async () => {
  const directory = scratchDirectory({
    same: "s",
    edit: "1",
    drop: "",
    "old/f": "",
    "was-dir/f": "",
    "was-file": "",
    run: "",
    ".env": "KEY=1",
  });
  const before = lstatSync(join(directory, "same"));
  const command = `echo 2 > edit; rm -r drop old was-dir was-file; echo f > was-dir; mkdir -p was-file new/empty; echo g > was-file/g
    chmod 4750 run; ln -s edit link; printf '\\0\\377' > 'new/ü *'`;
  expect(await exec(command, directory, "--apply")).toMatchObject({ code: 0 });

  const listing = execFileSync("find", [".", "-mindepth", "1", "-printf", "%P:%y\n"], {
    cwd: directory,
    encoding: "utf8",
  });
  expect(listing.trim().split("\n").sort()).toEqual([
    ".env:f",
    "edit:f",
    "link:l",
    "new/empty:d",
    "new/ü *:f",
    "new:d",
    "run:f",
    "same:f",
    "was-dir:f",
    "was-file/g:f",
    "was-file:d",
  ]);
  expect([read(directory, "edit"), readlinkSync(join(directory, "link"))]).toEqual(["2\n", "edit"]);
  expect([...readFileSync(join(directory, "new/ü *"))]).toEqual([0, 255]);
  expect(lstatSync(join(directory, "run")).mode & 0o7777).toBe(0o750);
  expect(lstatSync(join(directory, "same"))).toMatchObject({ ino: before.ino, ctimeMs: before.ctimeMs });
});

test("--apply never writes in .git, nor over or around what was not imported", async () => {
  const directory = scratchDirectory({ ".git/config": "mine", ".env": "KEY=1", "gone/.env": "KEY=2", "gone/f": "" });
  const command =
    "mkdir -p .git/hooks sub/.GIT; echo x | tee .git/config .git/hooks/pre-commit sub/.GIT/config .env; rm -r gone";
  const { code, stderr } = await exec(command, directory, "--apply");
  expect(code).toBe(1);
  expect(stderr).toContain("/.env: something that was not imported has that name");
  expect(stderr).toContain("/gone: it still holds local files");
  expect([".git", "sub", "gone"].map((name) => readdirSync(join(directory, name)))).toEqual([["config"], [], [".env"]]);
  expect([read(directory, ".git/config"), read(directory, ".env")]).toEqual(["mine", "KEY=1"]);
});

test("--apply refuses what changed locally meanwhile, keeps both versions, and applies the rest", async () => {
  const directory = scratchDirectory({ edited: "0", deleted: "0", removed: "0", saved: "0", "dir/f": "0" });
  const outside = scratchDirectory();
  const { stderr } = await applyAfter(
    "echo theirs | tee edited deleted saved dir/f dir/new; rm removed",
    directory,
    () => {
      for (const name of ["edited", "removed"]) writeFileSync(join(directory, name), "1");
      writeFileSync(join(directory, "saved"), "0");
      rmSync(join(directory, "deleted"));
      renameSync(join(directory, "dir"), join(outside, "dir"));
      symlinkSync(join(outside, "dir"), join(directory, "dir"));
    },
  );
  expect(stderr.match(/(?<=Not applied: )\S+(?=:)/g)).toEqual([
    "/deleted",
    "/dir/f",
    "/dir/new",
    "/edited",
    "/removed",
  ]);
  expect(["edited", "removed", "saved"].map((name) => read(directory, name))).toEqual(["1", "1", "theirs\n"]);
  expect(existsSync(join(directory, "deleted"))).toBe(false);
  expect([readdirSync(join(outside, "dir")), read(outside, "dir/f")]).toEqual([["f"], "0"]);
  expect(read(/are in (.*)/.exec(stderr)[1], "edited")).toBe("theirs\n");
});

test("--apply replaces a link with a directory rather than writing through it", async () => {
  const [directory, outside] = [scratchDirectory(), scratchDirectory()];
  mkdirSync(join(outside, "target"));
  symlinkSync(join(outside, "target"), join(directory, "out"));
  expect(await exec("rm out; mkdir out; echo x > out/f", directory, "--apply")).toMatchObject({ code: 0 });
  expect([read(directory, "out/f"), readdirSync(join(outside, "target"))]).toEqual(["x\n", []]);
});

test("Ctrl-C ends the command, and applies nothing", async () => {
  const cwd = scratchDirectory();
  const running = startBelay(["exec", "touch half; echo started; sleep 600", "--apply"], { cwd, env: env() });
  await expect.poll(() => running.output.stdout).toContain("started");
  expect(await running.stop("SIGINT")).toMatchObject({ code: 130 });
  expect(readdirSync(cwd)).toEqual([]);
});
