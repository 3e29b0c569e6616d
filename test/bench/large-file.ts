// `npx tsx test/bench/large-file.ts [GiB]` takes one file in by HTTP, through a sandbox and out again, and prints each
// service's peak memory. With `files [count]`, it imports and exports that many small files instead.
import { createHash, randomFillSync } from "node:crypto";
import { readFileSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { extract, pack } from "tar-stream";
import { timed } from "./measure.ts";
import { cleanUp, up } from "./rig.ts";

const MiB = 2 ** 20;

const step = async (name, work) => console.log(`${name}: ${((await timed(work)) / 1000).toFixed(1)} s`);

async function largeFile({ admin, workspace, session }, gibibytes = "1") {
  const [id, sent, received] = [await workspace(), createHash("sha256"), createHash("sha256")];
  async function* bytes() {
    for (let left = Number(gibibytes) * 1024; left > 0; left--) {
      const piece = randomFillSync(Buffer.alloc(MiB));
      sent.update(piece);
      yield piece;
    }
  }
  await step("upload", () => admin.workspaces.writeFile(id, "/in", bytes()));
  await step("hydrate, change and commit", async () => {
    const command = { command: "(printf x; cat in) > out", timeoutMs: 600_000 };
    const { sync } = await admin.sessions.execute(await session(id), command);
    if (sync.status !== "committed") throw new Error(JSON.stringify(sync));
  });
  await step("download", async () => {
    let skip = 1;
    for await (const piece of (await admin.workspaces.readFile(id, "/out")).body) {
      received.update(piece.subarray(skip));
      skip = 0;
    }
  });
  if (sent.digest("hex") !== received.digest("hex")) throw new Error("the file came back changed");
}

async function manyFiles({ admin, workspace }, count = "500000") {
  const [id, tar, unpacked] = [await workspace(), pack(), extract()];
  const fill = async () => {
    for (let n = 0; n < Number(count); n++) {
      const name = `package-${Math.floor(n / 2500)}/module-${Math.floor(n / 25) % 100}/file-${n}.ts`;
      await new Promise((resolve) => tar.entry({ name }, `export default ${n};\n`, resolve));
    }
    tar.finalize();
  };
  await step("import", () => Promise.all([fill(), admin.workspaces.importArchive(id, tar)]));
  await step("write one file", () => admin.workspaces.writeFile(id, "/package-0/module-0/file-0.ts", "edited"));
  await step("fork", () => admin.workspaces.fork(id, { name: "fork" }));
  let files = 0;
  unpacked.on("entry", ({ type }, content, next) => {
    if (type === "file") files++;
    content.on("end", next).resume();
  });
  await step("export", async () => pipeline((await admin.workspaces.exportArchive(id)).body, unpacked));
  if (files !== Number(count)) throw new Error(`${files} files came back`);
}

try {
  const [stack, [first, second]] = [await up(), process.argv.slice(2)];
  await (first === "files" ? manyFiles(stack, second) : largeFile(stack, first));
  for (const { name, pid } of (await stack.admin.services()).data) {
    const [, peak] = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"));
    console.log(`${name}: ${Math.round((Number(peak) * 1024) / 1e6)} MB at its peak`);
  }
} finally {
  await cleanUp();
}
