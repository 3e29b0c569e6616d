import { randomBytes } from "node:crypto";
import { Readable, Writable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { connectBus } from "@belay/bus";
import { hashOf, toBatch } from "@belay/content";
import { storeClient } from "@belay/remotes";
import {
  bucketOptionsOf,
  checkBucket,
  moveContents,
  PostgresWorkspaceStore,
  restoreBackup,
  verifyContents,
  writeBackup,
} from "@belay/store";
import pg from "pg";
import { pack } from "tar-stream";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { Caller } from "../../shared/bus/src/caller.ts";
import { startLink } from "../faults/link.ts";
import { belay, startBelay } from "../support/cli.ts";
import { needS3, s3Server } from "../support/s3.ts";
import { memoryDirectory, scratchDatabase, sql } from "../support/scratch.ts";
import { startStack } from "../support/stack.ts";

const minio = await needS3("File contents in S3");
const word = () => `word${randomBytes(8).toString("hex")}`;
const slowly = { interval: 100 };

function tarOf(files) {
  const tar = pack();
  for (const [name, content] of Object.entries(files)) tar.entry({ name }, content);
  tar.finalize();
  return buffer(tar);
}

/** For one test, a call that is refused as unavailable is made again for this long, in place of 15 s. */
function impatiently(patienceMs) {
  const { call } = Caller.prototype;
  const spy = vi.spyOn(Caller.prototype, "call").mockImplementation(function (operation, request, method, options) {
    return call.call(this, operation, request, method, { patienceMs, ...options });
  });
  onTestFinished(() => spy.mockRestore());
}

// One installation, which begins on Postgres. The tests follow it in order.
describe.runIf(minio)("an installation that takes its contents to S3", () => {
  let s3, link, bucket, environment, stack, bus, pool, old;
  const large = randomBytes(2_500_000);
  const many = Object.fromEntries(Array.from({ length: 700 }, (_, n) => [`wide/${n}`, `file ${n}\n`]));

  beforeAll(async () => {
    s3 = await s3Server(minio, memoryDirectory());
    const daemon = s3.daemon();
    [stack] = await Promise.all([startStack(), daemon.start()]);
    [link, bucket] = [await startLink(s3.port), await s3.bucket("contents")];
    environment = s3.environment("contents", link.port);
    [bus, pool] = [await connectBus({ servers: stack.nats.url }), new pg.Pool({ connectionString: stack.databaseUrl })];
    old = await stack.workspace({ files: { "/large": large, "/empty": "" } });
    await stack.admin.workspaces.importArchive(old, await tarOf(many));
    return async () => {
      await Promise.all([bus.close(), pool.end()]);
      await stack.stop();
      link.close();
      await daemon.stop();
    };
  });

  const query = async (text, values) => (await pool.query(text, values)).rows;
  const env = () => ({ ...stack.settings, ...environment });
  const installation = (databaseUrl, variables) => ({
    ...{ databaseUrl, bus, secretKey: stack.settings.BELAY_SECRET_KEY },
    blobs: bucketOptionsOf(variables),
  });
  const bytesOf = async (id, path) =>
    Buffer.from(await (await stack.admin.workspaces.readFile(id, path)).arrayBuffer());
  const rowOf = async (content) =>
    (await query("select * from objects where hash = sha256($1)", [Buffer.from(content)]))[0];
  const isInBucket = async (text) => {
    const packs = await Promise.allSettled((await bucket.keys()).map(bucket.read));
    return packs.some(({ value, reason }) => reason || value.includes(text));
  };
  /** Resolves once nothing waits for the bucket. Meanwhile no lease holds, and the collector does not rest. */
  const settled = () =>
    expect
      .poll(async () => {
        await query("update objects set pack_at = now() where pack_at > now()");
        await query("update packs set due_at = now() where due_at > now()");
        return query(
          "select from objects where pack_at is not null union all select from packs where state <> 'whole'",
        );
      }, slowly)
      .toEqual([]);
  const backUp = async (onWrite = async () => {}) => {
    const chunks = [];
    const write = (chunk, _, done) => onWrite(chunks.push(chunk)).then(() => done(), done);
    await writeBackup(installation(stack.databaseUrl, environment), new Writable({ write, highWaterMark: 1 }));
    return Buffer.concat(chunks);
  };

  test("verify names a file in Postgres that is damaged, and one that is missing", async () => {
    const [changed, removed] = [word(), word()];
    const id = await stack.workspace({ files: { "/a/changed": changed, "/removed": removed } });
    await query("update objects set data = 'other' where hash = sha256($1)", [Buffer.from(changed)]);
    await query("delete from objects where hash = sha256($1)", [Buffer.from(removed)]);

    const { code, stdout } = await belay(["verify"], { env: stack.settings });
    expect(stdout).toMatch(
      new RegExp(`${id} c_\\w+ /a/changed: object ${hashOf(Buffer.from(changed))} does not match`),
    );
    expect(stdout).toMatch(new RegExp(`${id} c_\\w+ /removed: object \\w+ is missing`));
    expect([code, stdout]).toEqual([1, expect.stringContaining("2 objects cannot be read")]);
    await stack.admin.workspaces.delete(id);
    await expect.poll(() => rowOf(changed), slowly).toBeUndefined();
  });

  test("a move waits for every store, can be stopped and run again, and leaves only trees behind", async () => {
    const moving = moveContents(installation(stack.databaseUrl, environment), () => true);
    await expect(moving).rejects.toThrow("first restart every store");
    await stack.running.find(({ name }) => name === "store").stop();
    await stack.start("store", environment);

    link.stall();
    const first = startBelay(["blobs", "move"], { env: env() });
    await expect.poll(() => query("select from packs"), slowly).toHaveLength(1);
    await stack.admin.workspaces.writeFile(old, "/meanwhile", "written during the move");
    const stopped = first.stop("SIGINT");
    link.mend();
    expect(await stopped).toMatchObject({
      code: 130,
      stderr: expect.stringMatching(/^\d+%: /m),
      stdout: expect.stringContaining("Run this again"),
    });
    const inPostgres = async () =>
      (await query("select data from objects where data is not null")).map(({ data }) => data);
    expect(Buffer.concat(await inPostgres()).length).toBeGreaterThan(1_000_000);
    expect((await bytesOf(old, "/large")).equals(large)).toBe(true);

    expect(await belay(["blobs", "move"], { env: env() })).toMatchObject({ code: 0 });
    await settled();
    expect((await inPostgres()).filter((data) => !/"(kind|shards)":/.test(data))).toEqual([]);
    expect((await inPostgres()).length).toBeGreaterThan(16);
    expect((await bucket.keys()).length).toBeLessThan(10);
    expect(await bucket.keys()).toContainEqual(expect.stringMatching(/^some\/prefix\/[\w-]+$/));
    const { stdout } = await (await stack.session(old)).exec(
      "sha256sum <large; cat empty meanwhile wide/* | grep -c file",
    );
    expect(stdout).toBe(`${hashOf(large)}  -\n700\n`);
  });

  test("a large write is in the bucket when it is acknowledged, and small ones share keys", async () => {
    const [bytes, before] = [randomBytes(100_000), (await bucket.keys()).length];
    const id = await stack.workspace({ files: { "/f": bytes } });
    expect(await rowOf(bytes)).toMatchObject({ data: null, size: bytes.length });
    expect(await isInBucket(bytes)).toBe(true);

    const words = Array.from({ length: 10 }, word);
    await Promise.all(words.map((each) => stack.admin.workspaces.writeFile(id, `/${each}`, each)));
    await settled();
    expect((await bucket.keys()).length - before).toBeLessThan(words.length);
    for (const each of words)
      expect([(await rowOf(each)).data, await stack.read(id, `/${each}`)]).toEqual([null, each]);
  });

  test("many small keys become one", async () => {
    const [workspaceId, contents] = [await stack.workspace(), Array.from({ length: 32 }, () => randomBytes(66_000))];
    for (const content of contents)
      await storeClient(bus).putObjects({ ...toBatch([content]), holder: { workspaceId } });
    await expect.poll(async () => (await bucket.keys()).length, slowly).toBeLessThan(contents.length);
    expect((await storeClient(bus).getObjects({ hashes: contents.map(hashOf) })).bytes.length).toBe(32 * 66_000);
    await stack.admin.workspaces.delete(workspaceId);
  });

  test("an outage is a 503 that names S3, and loses nothing", async () => {
    const [id, small, upload] = [await stack.workspace(), word(), randomBytes(100_000)];
    const session = await stack.session(id);
    const unseen = await stack.workspace({ files: { "/f": randomBytes(100_000) } });
    impatiently(1000);
    onTestFinished(link.mend);
    link.cut();
    const refused = Promise.all([
      stack.request("GET", `/v1/workspaces/${old}/files/large`),
      stack.request("GET", `/v1/workspaces/${old}/archive`),
      stack.request("PUT", `/v1/workspaces/${id}/files/upload`, { body: upload }),
    ]);
    const queued = (await stack.session(unseen)).exec("wc -c <f");
    await stack.admin.workspaces.writeFile(id, "/small", small);
    const made = await session.exec("head -c 200000 /dev/urandom | tee made | sha256sum");
    expect(made.sync.status).toBe("committed");
    for (const response of await refused)
      expect([response.status, await response.text()]).toEqual([503, expect.stringContaining("S3 cannot be reached")]);
    const store = async () => (await stack.admin.services()).data.find(({ name }) => name === "store");
    await expect
      .poll(async () => (await store()).details)
      .toEqual({
        blobs: environment.BELAY_BLOBS,
        blobsFailure: expect.stringContaining("S3 cannot"),
      });
    const metrics = async () => (await stack.request("GET", "/metrics")).text();
    await expect.poll(metrics).toMatch(/^belay_blobs_failing\S* 1$/m);

    link.mend();
    await settled();
    expect((await queued).stdout).toBe("100000\n");
    await expect.poll(metrics).toMatch(/^belay_blobs_failing\S* 0$/m);
    expect([await stack.read(id, "/small"), await isInBucket(small)]).toEqual([small, true]);
    expect(`${hashOf(await bytesOf(id, "/made"))}  -\n`).toBe(made.stdout);
    expect((await stack.request("GET", `/v1/workspaces/${id}/files/upload`)).status).toBe(404);
  });

  test("an erasure takes bytes out of a key that others share, but not from under a backup", async () => {
    const [secret, kept] = [word(), word()];
    const doomed = await stack.workspace();
    await stack.admin.workspaces.importArchive(doomed, await tarOf({ secret, kept, filler: randomBytes(200_000) }));
    const spared = await stack.workspace({ files: { "/kept": kept } });
    const { pack: shared } = await rowOf(secret);
    expect([(await rowOf(kept)).pack, await isInBucket(secret)]).toEqual([shared, true]);

    await backUp(async (count) => {
      if (count > 1) return;
      await stack.admin.workspaces.delete(doomed);
      await expect.poll(async () => (await rowOf(kept)).pack, slowly).not.toBe(shared);
      expect(await isInBucket(secret)).toBe(true);
    });
    await settled();
    expect([await isInBucket(secret), await stack.read(spared, "/kept")]).toEqual([false, kept]);
    expect((await bucket.keys()).length).toBe((await query("select from packs")).length);
  });

  test("a backup needs no bucket: it restores into Postgres or into another, whole or not at all", async () => {
    const [file, other] = [await backUp(), await s3.bucket("restored")];
    const source = await verifyContents(installation(stack.databaseUrl, environment), () => {});
    expect(source).toMatchObject({ damage: [], bytes: expect.toSatisfy((bytes) => bytes > large.length) });
    for (const variables of [{}, other.environment]) {
      const target = installation(await scratchDatabase("migrated"), variables);
      await expect(restoreBackup(target, Readable.from([file.subarray(0, -1000)]))).rejects.toThrow("cut short");
      expect(await other.keys()).toEqual([]);
      await restoreBackup(target, Readable.from([file]));
      expect(await verifyContents(target, () => {})).toEqual(source);
      const packed = await sql(target.databaseUrl, "select from objects where data is null");
      expect(packed.length > 700).toBe(variables === other.environment);
    }
  });

  test("a store refuses to open without the bucket, or with another", async () => {
    for (const [url, complaint] of [
      [undefined, "keeps file contents in S3; set BELAY_BLOBS"],
      ["s3://contents/elsewhere", "s3://contents/elsewhere lacks this installation's file contents"],
    ]) {
      const store = new PostgresWorkspaceStore(installation(stack.databaseUrl, { ...environment, BELAY_BLOBS: url }));
      await expect(store.listWorkspaces({}).finally(() => store.close())).rejects.toThrow(complaint);
    }
    await expect(stack.start("store", { BELAY_BLOBS: "contents" })).rejects.toThrow("such as s3://bucket/prefix");
  });

  test("doctor tries the bucket, and passes on what S3 says", async () => {
    expect(await checkBucket(bucketOptionsOf(environment))).toBe("s3://contents/some/prefix");
    const { code, stdout } = await belay(["doctor"], { env: { ...environment, AWS_SECRET_ACCESS_KEY: "wrong" } });
    expect([code, stdout]).toEqual([1, expect.stringMatching(/^fail +blobs .*SignatureDoesNotMatch/m)]);
  });

  test("a key that is damaged or gone is never served, and verify names its file", async () => {
    const [changed, removed] = [randomBytes(200_000), randomBytes(200_000)];
    const id = await stack.workspace({ files: { "/changed": changed, "/removed": removed } });
    await bucket.write(`some/prefix/${(await rowOf(changed)).pack}`, randomBytes(200_000));
    await bucket.remove(`some/prefix/${(await rowOf(removed)).pack}`);

    const { damage } = await verifyContents(installation(stack.databaseUrl, environment), () => {});
    expect(damage.map(({ path, fault }) => `${path} ${fault}`).sort()).toEqual(["/changed damaged", "/removed lost"]);
    await expect(bytesOf(id, "/changed")).rejects.toThrow("run `belay verify`");
    await expect(backUp()).rejects.toThrow("run `belay verify`");
  });
});
