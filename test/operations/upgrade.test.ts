import { execFile } from "node:child_process";
import { cpSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { PostgresWorkspaceStore } from "@belay/store";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { BELAY, ROOT, startBelay } from "../support/cli.ts";
import { scratchDatabase, scratchDirectory, sql } from "../support/scratch.ts";
import { startModel } from "../support/scripted-model.ts";
import { startNats } from "../support/servers.ts";
import { collect, startStack } from "../support/stack.ts";
import { beside, emptyStack, succeed } from "./backups.ts";

/** Once released, this file never changes. Until then: BELAY_WRITE_FIXTURE=1 npm test -- upgrade */
const FIXTURE = join(ROOT, "test/operations/backup-format-1.tar.gz");

const model = await startModel([{ bash: "echo two >> notes.txt" }, { text: "Added." }, { text: "Still here." }]);
afterAll(model.close);

beforeAll(async () => {
  if (!process.env.BELAY_WRITE_FIXTURE) return;
  const stack = await startStack(model.environment);
  const session = await stack.session(await stack.workspace({ name: "fixture", files: { "/notes.txt": "one\n" } }));
  await session.run("Add a line.");
  const json = {
    baseUrl: "https://api.example.com",
    headers: { authorization: "Bearer fixture" },
    allow: [{ method: "GET", path: "/" }],
  };
  expect((await stack.request("PUT", "/v1/actors/alice/connectors/example", { json })).ok).toBe(true);
  await promisify(execFile)(process.execPath, [BELAY, "backup", FIXTURE], { env: stack.settings }).finally(stack.stop);
});

function openStore(databaseUrl) {
  const store = new PostgresWorkspaceStore({ databaseUrl });
  onTestFinished(() => store.close());
  return store;
}

/** This release's command, with one more migration. */
function laterRelease() {
  const root = scratchDirectory({ "package.json": '{ "type": "module" }' });
  for (const part of ["dist/bin", "dist/migrations"]) cpSync(join(ROOT, part), join(root, part), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(root, "node_modules"));
  const migration = "create table labels as select id, upper(name) as label from workspaces";
  writeFileSync(join(root, "dist/migrations/9999_later.sql"), migration);
  return { program: join(root, "dist/bin/belay.js") };
}

test("replicas that start together on an empty database apply each migration once", async () => {
  const databaseUrl = await scratchDatabase();

  await Promise.all(Array.from({ length: 6 }, () => openStore(databaseUrl).checkStore({})));

  const applied = await sql(databaseUrl, "select name from migrations order by id");
  expect(applied.map(({ name }) => `${name}.sql`)).toEqual(readdirSync(join(ROOT, "services/store/migrations")));
});

test("the backup that is kept as a fixture opens, with its files, history, conversation and connector", async () => {
  const stack = await emptyStack(model.environment);

  expect((await succeed(beside(stack, ["restore", FIXTURE]))).stderr).toBe("");

  const [session] = (await stack.admin.sessions.list()).data;
  expect(await stack.read(session.workspaceId, "/notes.txt")).toBe("one\ntwo\n");
  expect((await stack.admin.workspaces.commits(session.workspaceId)).data[0].command).toBe("echo two >> notes.txt");
  expect(await (await stack.request("GET", "/v1/actors/alice/connectors")).text()).toContain("api.example.com");
  const events = await collect(stack.admin.run(session.id, "Are you there?"));
  expect(events.at(-1).data.summary).toBe("Still here.");
  expect(model.calls.at(-1).messages[0].text).toBe("Add a line.");
});

test("a later release migrates an older backup, and this release then refuses its database and its backups", async () => {
  const nats = await startNats(scratchDirectory());
  onTestFinished(() => nats.daemon.stop());
  const installation = async () => ({
    settings: {
      BELAY_NATS_URL: nats.url,
      BELAY_DATABASE_URL: await scratchDatabase(),
      BELAY_SECRET_KEY: "0".repeat(64),
    },
  });
  const [later, upgraded, file] = [laterRelease(), await installation(), join(scratchDirectory(), "later.tar.gz")];
  const databaseUrl = upgraded.settings.BELAY_DATABASE_URL;
  // The later store has started here before, so its tables are ahead of the backup's.
  const store = startBelay(["serve", "store"], { ...later, env: upgraded.settings });
  await expect.poll(() => store.output.stderr).toContain('"ready"');
  await store.stop();

  await succeed(beside(upgraded, ["restore", FIXTURE], later));
  expect(await sql(databaseUrl, "select label from labels")).toEqual([{ label: "FIXTURE" }]);

  const refusal = /newer release of Belay \(it has the migration 9999_later\)/;
  await expect(openStore(databaseUrl).checkStore({})).rejects.toThrow(refusal);
  await succeed(beside(upgraded, ["backup", file], later));
  expect(await beside(await installation(), ["restore", file])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(refusal),
  });
});
