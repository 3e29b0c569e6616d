import {
  appendFileSync,
  closeSync,
  existsSync,
  fstatSync,
  lstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { PostgresWorkspaceStore } from "@belay/store";
import fc from "fast-check";
import koffi from "koffi";
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { ChangeJournal } from "../../services/sandbox/src/disk/change-journal.ts";
import { heldFiles } from "../../services/sandbox/src/disk/held-files.ts";
import { Inotify } from "../../services/sandbox/src/disk/inotify.ts";
import { WorkingCopy } from "../../services/sandbox/src/disk/working-copy.ts";
import { scratchDatabase, scratchDirectory } from "../support/scratch.ts";
import { commands, FIRST_COMMAND, fileName, plainly } from "./operations.ts";

let store: PostgresWorkspaceStore;
beforeAll(async () => {
  store = new PostgresWorkspaceStore({ databaseUrl: await scratchDatabase() });
  const { id: workspaceId } = await store.createWorkspace({ name: "journal", permissions: assignment.grants });
  assignment.execution = { workspaceId, sessionId: (await store.createSession({ workspaceId, actor: "a" })).id };
});
afterAll(() => store.close());
afterEach(() => vi.restoreAllMocks());

const assignment = { head: "cm_0", settings: {}, draft: false, grants: [{ actor: "a", scope: "/", mode: "commit" }] };

const libc = koffi.load("libc.so.6");
const mmap = libc.func("void *mmap(void *, size_t, int, int, int, long)");
const memset = libc.func("void *memset(void *, int, size_t)");
const munmap = libc.func("int munmap(void *, size_t)");

/** This process as a server would hold a file: open for appending, or mapped. */
function hold(file, how) {
  const fd = openSync(file, how === "open" ? "a" : "r+");
  if (how === "open") return { write: (text) => appendFileSync(fd, text), release: () => closeSync(fd) };
  const [readWrite, shared] = [3, 1];
  const mapping = mmap(null, 1, readWrite, shared, fd, 0);
  closeSync(fd);
  // A mapping cannot be written past the end of its file.
  const probe = openSync(file, "r");
  return {
    write: (text) => fstatSync(probe).size > 0 && memset(mapping, text.charCodeAt(0), 1),
    release: () => [closeSync(probe), munmap(mapping, 1)],
  };
}

const withoutFileWatches = () => vi.spyOn(Inotify.prototype, "canSpare").mockReturnValue(false);

/** Two copies over one directory. The second is told that unknown processes are alive, so it always scans. */
async function watched(setup = FIRST_COMMAND) {
  const [root, proc] = [scratchDirectory(), scratchDirectory()];
  symlinkSync("/proc/self", join(proc, "1"));
  const quick = new WorkingCopy(root, store, assignment, () => heldFiles(proc, root));
  const reference = new WorkingCopy(root, store, assignment);
  onTestFinished(() => quick.close());
  const take = vi.spyOn(ChangeJournal.prototype, "take");
  const after = async (command = "", { hasProcesses = false } = {}) => {
    if (command) plainly(command, root);
    // No stat shows a second write to a mapped page, so neither copy may go by one.
    if (hasProcesses) for (const copy of [quick, reference]) copy.sightings.clear();
    const collected = await quick.collect(assignment, hasProcesses);
    const journaled = take.mock.settledResults.at(-1).value !== undefined;
    const scanned = await reference.collect(assignment, true);
    expect(collected, command).toEqual(scanned);
    for (const copy of [quick, reference]) await copy.accept(scanned.changes, "cm_1", "cm_1");
    return { journaled, paths: collected.changes.map(({ path }) => path), skipped: collected.skipped };
  };
  await after(setup);
  return { root, after, quick };
}

/** What a server does before each command: nothing, or it takes a file, writes what it holds, or lets go. */
const serving = fc.array(
  fc.oneof(fc.constant({}), fc.record({ takes: fileName, how: fc.constantFrom("open", "mapped") }), {
    weight: 2,
    arbitrary: fc.record({ writes: fc.constantFrom("x", "y", "z"), thenLeaves: fc.boolean() }),
  }),
  { minLength: 25, maxLength: 25 },
);

test.for(["with", "without"])("%s watches on files, the journal finds exactly what the scan finds", async (mode) => {
  if (mode === "without") withoutFileWatches();
  const journaled = { alone: 0, besideServer: 0 };
  await fc.assert(
    fc.asyncProperty(commands(25), serving, async (script, server) => {
      const { root, after, quick } = await watched();
      const held = [];
      try {
        for (const [index, command] of script.entries()) {
          const { takes, how, writes, thenLeaves } = server[index];
          if (takes && existsSync(join(root, takes)) && lstatSync(join(root, takes)).isFile())
            held.push(hold(join(root, takes), how));
          if (writes) for (const { write } of held) write(writes);
          const hasProcesses = held.length > 0;
          if (thenLeaves) held.shift()?.release();
          const found = await after(command, { hasProcesses });
          if (found.journaled && found.paths.length > 0) journaled[hasProcesses ? "besideServer" : "alone"]++;
        }
      } finally {
        for (const { release } of held) release();
        await quick.close();
      }
    }),
    { seed: 20261225, numRuns: Number(process.env.FUZZ_ROUNDS ?? 8), endOnFailure: true },
  );
  expect(Math.min(journaled.alone, journaled.besideServer), JSON.stringify(journaled)).toBeGreaterThan(8);
});

test.each([
  ["echo 2 >> d/e/a", ["/d/e/a"]],
  ["sed -i s/1/2/ a", ["/a"]],
  ["rm b; mv d/a e/c; ln -s a link", ["/b", "/d/a", "/e/c", "/link"]],
  ["echo 1 > node_modules/cache", []],
  ["mkdir -p n/m; echo 1 > n/m/f", ["/n", "/n/m", "/n/m/f"]],
  ["rm -r d", ["/d", "/d/a", "/d/b", "/d/e", "/d/e/a"]],
  ["mv d/e e/f", ["/d/e", "/d/e/a", "/e/f", "/e/f/a"]],
  ["chmod 700 e; touch t; rm t", ["/e"]],
])("`%s` needs no scan", async (command, paths) => {
  const { after } = await watched();
  expect(await after(command)).toMatchObject({ journaled: true, paths });
});

test.for([
  "ln a l; echo 2 >> l; rm l",
  "ln a node_modules/l; echo 2 >> node_modules/l",
  "ln a node_modules/l; echo 2 >> node_modules/l; : > node_modules/m; mv node_modules/m node_modules/l",
  "mkdir node_modules/t; ln a node_modules/t/l; echo 2 >> node_modules/t/l; rm -r node_modules/t",
])("a write through a hard link is found, with watches on files and without: %s", async (command) => {
  expect(await (await watched()).after(command)).toMatchObject({ journaled: true, paths: ["/a"] });
  withoutFileWatches();
  expect((await (await watched()).after(command)).paths).toEqual(["/a"]);
});

test("a file is looked at for as long as it has a second name, or is held by one that is gone", async () => {
  const { root, after } = await watched();
  await after("ln a node_modules/l");
  await after();
  expect(await after("echo 2 >> node_modules/l")).toMatchObject({ journaled: true, paths: ["/a"] });
  const { write, release } = hold(join(root, "node_modules/l"), "open");
  onTestFinished(release);
  for (const command of ["rm node_modules/l", "", ""]) await after(command, { hasProcesses: true });
  write("3");
  expect(await after("", { hasProcesses: true })).toMatchObject({ journaled: false, paths: ["/a"] });
});

test("when watches for files run out in the middle of a scan, a hidden link is still found", async () => {
  const { after } = await watched();
  withoutFileWatches();
  await after("echo 1 > new");
  for (const journaled of [false, true]) expect(await after("echo 2 >> b")).toMatchObject({ journaled });
  expect((await after("mkdir t; ln new t/l; echo 2 >> t/l; rm -r t")).paths).toEqual(["/new"]);
});

test("a directory that was made or moved is watched under its new name", async () => {
  const { after } = await watched();
  await after("mv d z; mkdir -p d/e z/e/new");
  expect(await after("echo 2 | tee d/e/f z/e/a z/e/new/f")).toMatchObject({
    journaled: true,
    paths: ["/d/e/f", "/z/e/a", "/z/e/new/f"],
  });
});

test("a write through mmap is found, while the mapping lives and after", async () => {
  const { root, after } = await watched();
  const [a, b] = ["a", "b"].map((name) => hold(join(root, name), "mapped"));
  onTestFinished(b.release);
  await after("", { hasProcesses: true });
  a.write("9");
  a.release();
  b.write("9");
  expect(await after("", { hasProcesses: true })).toMatchObject({ journaled: true, paths: ["/a", "/b"] });
});

test("when the kernel's queue overflows, the tree is scanned, and the journal then recovers", async () => {
  const { root, after } = await watched();
  const capacity = Number(readFileSync("/proc/sys/fs/inotify/max_queued_events", "utf8"));
  const neighbour = await watched();
  for (let events = 0; events <= capacity; events += 2) writeFileSync(join(neighbour.root, events % 4 ? "a" : "b"), "");
  mkdirSync(join(root, "unheard"));
  expect(await after("echo 2 > a")).toMatchObject({ journaled: false, paths: ["/a", "/unheard"] });
  expect(await after("echo 2 > unheard/f")).toMatchObject({ journaled: true, paths: ["/unheard/f"] });
});

test("when the kernel has no watch left, the tree is scanned from then on", async () => {
  const { after } = await watched();
  vi.spyOn(Inotify.prototype, "watch").mockReturnValue(undefined);
  await after("mkdir more");
  expect(await after("echo 2 > more/f")).toMatchObject({ journaled: false, paths: ["/more/f"] });
});

test("changes that the store did not take are found again", async () => {
  const { root, after, quick } = await watched();
  writeFileSync(join(root, "a"), "2");
  await quick.collect(assignment, false);
  expect((await after()).paths).toEqual(["/a"]);
});

test("a skipped entry is reported for as long as it lasts", async () => {
  const { after } = await watched();
  await after("mkfifo pipe");
  expect((await after()).skipped).toEqual([{ path: "/pipe", reason: "a FIFO cannot be stored" }]);
});
