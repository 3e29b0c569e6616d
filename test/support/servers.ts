import { join } from "node:path";
import { ensureProgram } from "../../infra/src/setup/programs.ts";
import { localNats } from "../../infra/src/stack/nats.ts";
import { freePort } from "../../infra/src/stack/ports.ts";
import { localPostgres } from "../../infra/src/stack/postgres.ts";
import { GO_SETTINGS } from "./processes.ts";

/** Tests that kill a server, or read its files, need the default: servers that are plain processes. */
const containers = process.env.BELAY_TEST_SERVERS === "containers" && (await import("./container-servers.ts"));

/** Finding one starts a process, so each is found once. */
const programs = {};

async function options(name, directory) {
  programs[name] ??= await ensureProgram(name);
  const program = { ...programs[name], environment: { ...programs[name].environment, ...GO_SETTINGS } };
  const logFile = join(directory, `${name}.log`);
  return { program, directory: join(directory, name), logFile, port: await freePort(), password: "test-password" };
}

/** A real server on a private port. It is restarted if it is killed, until `daemon.stop()`. */
export async function startNats(directory) {
  if (containers) return containers.natsContainer();
  const settings = await options("nats-server", directory);
  const server = localNats(settings);
  await server.daemon.start();
  return { ...server, directory: settings.directory };
}

export async function startPostgres(directory) {
  if (containers) return containers.postgresContainer();
  const server = await localPostgres(await options("postgres", directory));
  await server.daemon.start();
  return server;
}
