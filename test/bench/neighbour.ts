// A quiet tenant's warm command, alone and beside a tenant that floods: `npx tsx test/bench/neighbour.ts`, after a build.
// The flood is this file again, in a process of its own. Neither tenant has a limit set.

import { fork } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { BelayClient } from "@belay/client";
import { compare, summary, timed } from "./measure.ts";
import { atEnd, cleanUp, sourceTree, tarOf, up } from "./rig.ts";

const LANES = { commands: 16, output: 4, uploads: 4, streams: 20 };
const NOISY = "for i in $(seq 20); do yes building | head -c 50000 | tee /dev/stderr; sleep 0.05; done";
const SAMPLES = 200;
const REST_MS = 100;
const permissions = [{ actor: "bench", scope: "/", mode: "commit" }];

async function measure() {
  const belay = await up();
  const tokenOf = async (tenantId) => (await belay.admin.tokens.create({ tenantId })).token;
  const quiet = new BelayClient({ url: belay.url, token: await tokenOf("quiet"), retries: 0 });
  const { id: workspaceId } = await quiet.workspaces.create({ name: "quiet", permissions });
  await quiet.workspaces.importArchive(workspaceId, await tarOf(sourceTree(1000)));
  const { id } = await quiet.sessions.create({ workspaceId, actor: "bench" });
  let failures = 0;
  async function sample(count) {
    const times = [];
    const command = async () => {
      const execution = await quiet.sessions.execute(id, { command: "echo more >> edited" }).catch(console.error);
      if (execution?.sync.status !== "committed") failures++;
    };
    while (times.length < count) times.push(await sleep(REST_MS).then(() => timed(command)));
    return times;
  }

  await sample(30);
  const before = await sample(SAMPLES / 2);
  const flood = fork(fileURLToPath(import.meta.url), ["flood", belay.url, await tokenOf("flood")]);
  atEnd(() => flood.kill());
  const ask = async () => flood.send("counts") && (await once(flood, "message"))[0];
  await once(flood, "message");
  await sleep(10_000);
  await ask();
  await sleep(10_000);
  const byItself = await ask();
  const flooded = await sample(SAMPLES);
  const beside = await ask();
  flood.kill();
  await sleep(10_000);
  const after = await sample(SAMPLES / 2);

  compare("warm command beside a flood", summary(flooded), ["alone", summary([...before, ...after])], 2);
  console.log(`failures of the quiet tenant: ${failures}`);
  console.log("the flood, each second, by itself:", byItself, "and beside the quiet tenant:", beside);
}

async function flood(url, token) {
  const client = new BelayClient({ url, token, retries: 0 });
  let [counts, since] = [{}, performance.now()];
  const count = (what, amount = 1) => {
    counts[what] = (counts[what] ?? 0) + amount;
  };
  process.on("message", () => {
    const seconds = (performance.now() - since) / 1000;
    process.send(Object.fromEntries(Object.entries(counts).map(([what, sum]) => [what, +(sum / seconds).toFixed(1)])));
    [counts, since] = [{}, performance.now()];
  });
  const ids = [];
  for (let index = 0; index < 4; index++) ids.push((await client.workspaces.create({ name: "flood", permissions })).id);
  const open = async (workspaceId) => (await client.sessions.create({ workspaceId, actor: "bench" })).id;
  const repeat = async (what, work) => {
    for (;;)
      await work().then(
        () => count(what),
        (error) => sleep(50, count(`${what} ${error.code}`)),
      );
  };
  const lanes = {
    async commands(workspaceId, lane) {
      const id = await open(workspaceId);
      await repeat("commands", () => client.sessions.execute(id, { command: `echo more >> file-${lane}` }));
    },
    async output(workspaceId) {
      const id = await open(workspaceId);
      await repeat("commands of 2 MB", () => client.sessions.execute(id, { command: NOISY }));
    },
    uploads: (workspaceId, lane) =>
      repeat("uploads of 1 MiB", () =>
        client.workspaces.writeFile(workspaceId, `/upload-${lane}`, randomBytes(2 ** 20)),
      ),
    streams: (workspaceId) =>
      repeat("streams ended", async () => {
        const headers = { authorization: `Bearer ${token}`, accept: "text/event-stream" };
        const { body } = await fetch(`${url}/v1/workspaces/${workspaceId}/events?after=latest`, { headers });
        for await (const bytes of body) count("MB streamed", bytes.length / 1e6);
      }),
  };
  for (const [kind, width] of Object.entries(LANES))
    for (let lane = 0; lane < width; lane++) void lanes[kind](ids[lane % ids.length], lane);
  process.send("started");
}

const [role, ...given] = process.argv.slice(2);
await (role === "flood" ? flood(...given) : measure().finally(cleanUp));
