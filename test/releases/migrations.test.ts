import { cpSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PostgresWorkspaceStore } from "@belay/store";
import { expect, onTestFinished, test } from "vitest";
import { beside, succeed } from "../operations/backups.ts";
import { ROOT, startBelay } from "../support/cli.ts";
import { scratchDatabase, scratchDirectory, sql } from "../support/scratch.ts";
import { startNats } from "../support/servers.ts";
import { recordedReleases } from "./releases.ts";

const [{ backup }] = recordedReleases();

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

  await succeed(beside(upgraded, ["restore", backup], later));
  expect(await sql(databaseUrl, "select label from labels")).toContainEqual({ label: "SHOP" });

  const refusal = /newer release of Belay \(it has the migration 9999_later\)/;
  await expect(openStore(databaseUrl).checkStore({})).rejects.toThrow(refusal);
  await succeed(beside(upgraded, ["backup", file], later));
  expect(await beside(await installation(), ["restore", file])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(refusal),
  });
});
