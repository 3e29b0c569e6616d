import { join } from "node:path";
import { ensureProgram } from "../../infra/src/setup/programs.ts";
import { localNats } from "../../infra/src/stack/nats.ts";
import { freePort } from "../../infra/src/stack/ports.ts";
import { localPostgres } from "../../infra/src/stack/postgres.ts";

async function options(name, directory) {
  const program = await ensureProgram(name);
  const logFile = join(directory, `${name}.log`);
  return { program, directory: join(directory, name), logFile, port: await freePort(), password: "test-password" };
}

/** A real server on a private port. It is restarted if it is killed, until `daemon.stop()`. */
export async function startNats(directory) {
  const server = localNats(await options("nats-server", directory));
  await server.daemon.start();
  return server;
}

export async function startPostgres(directory) {
  const server = await localPostgres(await options("postgres", directory));
  await server.daemon.start();
  return server;
}
