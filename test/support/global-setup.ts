import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, statfs } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createLogger } from "@belay/telemetry";
import { ensureProgram } from "../../infra/src/setup/programs.ts";
import { Database } from "../../services/store/src/db/database.ts";
import { migrate } from "../../services/store/src/migrate.ts";
import { sql } from "./scratch.ts";
import { startPostgres } from "./servers.ts";

const MEMORY = "/dev/shm";
const MEMORY_NEEDED_BYTES = 4 * 2 ** 30;

/** Copying a database costs a stack a fraction of what migrating one does. */
async function migratedDatabase(postgresUrl) {
  const name = "migrated";
  await sql(postgresUrl, `create database ${name}`);
  const db = new Database(new URL(name, postgresUrl).href, createLogger("store", "warn"));
  await migrate(db).finally(() => db.close());
  return name;
}

/** A database is left behind when its file ends, and autovacuum would visit each once a minute. */
async function stopAutovacuum(postgresUrl) {
  await sql(postgresUrl, "alter system set autovacuum = off");
  await sql(postgresUrl, "select pg_reload_conf()");
}

/** One Postgres for a project's whole run, in which each stack gets a database. */
export default async function setup(project) {
  const room = await statfs(MEMORY).then(
    ({ bavail, bsize }) => bavail * bsize,
    () => 0,
  );
  const places = [tmpdir(), room >= MEMORY_NEEDED_BYTES ? MEMORY : tmpdir()];
  const [scratch, memory] = await Promise.all(places.map((place) => mkdtemp(join(place, "belay-test-"))));
  // If this process is killed, the pipe closes without a line, and its servers get a moment to end.
  const sweeper = spawn("sh", ["-c", 'read _ || sleep 5; rm -rf --one-file-system "$0" "$1"', memory, scratch], {
    detached: true,
    stdio: ["pipe", "ignore", "inherit"],
  });
  await ensureProgram("nats-server");
  const postgres = await startPostgres(memory);
  await stopAutovacuum(postgres.url);
  project.provide("migrated", await migratedDatabase(postgres.url));
  project.provide("scratch", scratch);
  project.provide("memory", memory);
  project.provide("postgresUrl", postgres.url);
  project.provide("bubblewrap", (await ensureProgram("bubblewrap")).path);
  return async () => {
    await postgres.daemon.stop();
    sweeper.stdin.end("\n");
    const [code] = await once(sweeper, "exit");
    if (code !== 0) throw new Error(`${scratch} or ${memory} could not be removed`);
  };
}
