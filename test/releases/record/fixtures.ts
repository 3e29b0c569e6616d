import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import pRetry from "p-retry";
import pg from "pg";
import { ensureProgram } from "../../../infra/src/setup/programs.ts";
import { DataDirectory } from "../../../infra/src/stack/data-directory.ts";
import { startServers } from "../../../infra/src/stack/servers.ts";
import { startModel } from "../../support/scripted-model.ts";
import { askEverything } from "../answers.ts";
import { DUMP, FILES, type ReleaseRecord } from "../releases.ts";
import { readUntil } from "../subscriber.ts";
import { load, migrationsOf, surfaceReaders } from "../surface/surface.ts";
import { script, storeEverything } from "./scenario.ts";

/** A test must pass in any year, and Belay lets nothing last that long. */
const POSTPONE = `update approvals set expires_at = '2999-01-01' where status = 'pending';
  update tokens set expires_at = '2999-01-01' where expires_at is not null`;

/** The rest of the folder is logs, sandboxes and configuration, which name the machine and are made anew at each start. */
const KEPT = ["secrets.json", "nats/jetstream", "nats/subscribers.conf", DUMP];

const run = promisify(execFile);

/** Runs the built checkout at `root` on the new folder `data`, and writes its backup and that folder's archive to `out`. */
export async function makeFixtures(root: string, data: string, out: string): Promise<ReleaseRecord> {
  const model = await startModel(script);
  const { PATH, HOME, XDG_CACHE_HOME } = process.env;
  const env = { PATH, HOME, XDG_CACHE_HOME, ...model.environment, BELAY_SANDBOX: "bubblewrap" };
  const command = (...args: string[]): string[] => [join(root, "dist/bin/belay.js"), ...args, "--data", data];
  const belay = (...args: string[]) => run(process.execPath, command(...args), { env });
  const read = (name: string) => JSON.parse(readFileSync(join(data, name), "utf8"));

  const stack = spawn(process.execPath, command("up", "--port", "0"), { env, stdio: ["ignore", "ignore", "inherit"] });
  const stopped = once(stack, "close");
  let record: ReleaseRecord;
  try {
    const gateway = await pRetry(() => read("connection.json"), {
      retries: 600,
      factor: 1,
      shouldRetry: () => stack.exitCode === null,
    });
    const { nats } = JSON.parse((await belay("subscribers", "add", "billing", "--json")).stdout);
    const stored = await storeEverything(new (await load(root, "belay-harness/client")).BelayClient(gateway));
    const { user, password, stream, consumer, apiPrefix } = nats;
    const events = await readUntil(read("nats/port"), nats, ({ type }) => type === "run.finished");
    stored.subscriber = { user, password, stream, consumer, apiPrefix, read: events.at(-1).cursor };
    await settle(read("servers.json").databaseUrl, stored.sessions.waiting);

    const surface = {};
    for (const [part, readPart] of Object.entries(surfaceReaders)) surface[part] = await readPart({ root, ...gateway });
    const answers = await askEverything(gateway, stored);
    await belay("backup", join(out, FILES.backup));
    record = { surface, migrations: migrationsOf(root), secretKey: read("secrets.json").secretKey, stored, answers };
  } finally {
    stack.kill();
    await stopped;
    model.close();
  }
  writeFileSync(join(data, DUMP), await dump(data));
  await run("tar", [
    "-czf",
    join(out, FILES.dataFolder),
    "--owner=0",
    "--group=0",
    "--numeric-owner",
    "-C",
    data,
    ...KEPT,
  ]);
  return record;
}

/** Spend and a session's status follow the archive, so the answers stand still once it has the last event. */
async function settle(databaseUrl: string, waiting: string): Promise<void> {
  const client = new pg.Client(databaseUrl);
  await client.connect();
  const asked =
    "select from archive where session_id = $1 and event->>'type' = 'approval.requested' and run_id is not null";
  const archived = async (): Promise<void> => {
    if (!(await client.query(asked, [waiting])).rowCount) throw new Error("the last event was not archived");
  };
  await pRetry(archived, { factor: 1 })
    .then(() => client.query(POSTPONE))
    .finally(() => client.end());
}

/** As SQL that every major version takes, and that needs no psql. */
async function dump(data: string): Promise<string> {
  const { path, environment } = await ensureProgram("postgres");
  const beside = join(dirname(realpathSync(path)), "pg_dump");
  const servers = await startServers(new DataDirectory(data), console.error);
  const flags = ["--column-inserts", "--no-owner", "--no-privileges", servers.databaseUrl];
  const options = { env: { PATH: process.env.PATH, ...environment }, maxBuffer: 2 ** 28 };
  const { stdout } = await run(existsSync(beside) ? beside : "pg_dump", flags, options).finally(servers.stop);
  return stdout.replace(/^(\\(un)?restrict |SET transaction_timeout|-- Dumped ).*\n/gm, "");
}
