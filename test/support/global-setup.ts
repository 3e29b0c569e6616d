import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ensureProgram } from "../../infra/src/setup/programs.ts";
import { startPostgres } from "./servers.ts";

/** One Postgres for the whole run, in which each stack gets a database. */
export default async function setup(project) {
  const scratch = await mkdtemp(join(tmpdir(), "belay-test-"));
  await ensureProgram("nats-server");
  const postgres = await startPostgres(scratch);
  project.provide("scratch", scratch);
  project.provide("postgresUrl", postgres.url);
  project.provide("bubblewrap", (await ensureProgram("bubblewrap")).path);
  return async () => {
    await postgres.daemon.stop();
    await rm(scratch, { recursive: true, force: true });
  };
}
