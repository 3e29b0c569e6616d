import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { EVENT_STREAM } from "@belay/protocol";
import { connect } from "@nats-io/transport-node";
import pRetry from "p-retry";
import type { Program } from "../setup/programs.ts";
import { Daemon } from "./daemon.ts";
import { freePort, isFree, isListening, LOOPBACK } from "./ports.ts";
import { SERVICE_ACCOUNT, SUBSCRIBER_API_PREFIX, SUBSCRIBER_EXPORTS } from "./subscriber-accounts.ts";

const FILES = { configuration: "nats.conf", accounts: "subscribers.conf", pid: "nats.pid", port: "port" };
/** With the time that each reload is given, which doubles too, about twelve seconds in all. */
const RELOAD_PATIENCE = { retries: 7, minTimeout: 50 };
const FIRST_RELOAD_MS = 25;

export interface ServerOptions {
  program: Program;
  /** Where the server keeps its data. */
  directory: string;
  logFile: string;
  port: number;
  password: string;
  onRestart?(line: string): void;
}

export interface LocalServer {
  url: string;
  daemon: Daemon;
}

export function localNats({
  program,
  directory,
  logFile,
  port,
  password,
  onRestart,
}: ServerOptions): LocalServer & { directory: string } {
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  const services = { jetstream: "enabled", users: [{ user: "belay", password }], exports: SUBSCRIBER_EXPORTS };
  // Without `sync_interval`, a power cut can lose acknowledged messages. The stream sets its own size limit.
  const jetstream = { store_dir: directory, sync_interval: "always", max_file_store: 1024 ** 4 };
  const configuration = `listen: "${LOOPBACK}:${port}"
pid_file: ${JSON.stringify(join(directory, FILES.pid))}
jetstream: ${JSON.stringify(jetstream)}
# A service that is starting on a busy machine can miss the usual 2 s.
authorization { timeout: 30 }
accounts {
  ${SERVICE_ACCOUNT}: ${JSON.stringify(services)}
  include ${FILES.accounts}
}
`;
  const file = join(directory, FILES.configuration);
  writeFileSync(file, configuration, { mode: 0o600 });
  writeFileSync(join(directory, FILES.accounts), "", { mode: 0o600, flag: "a" });
  writeFileSync(join(directory, FILES.port), String(port));
  const daemon = new Daemon({
    name: "nats-server",
    command: [program.path, "--config", file],
    environment: program.environment,
    stopSignal: "SIGINT",
    isReady: () => isListening(port),
    logFile,
    onRestart,
  });
  return { url: `nats://belay:${password}@${LOOPBACK}:${port}`, daemon, directory };
}

/** The port of the last start if it is free, because direct subscribers know the server by its address. */
export async function natsPort(directory: string, say: (line: string) => void): Promise<number> {
  const last = existsSync(join(directory, FILES.port)) ? readNumber(directory, FILES.port) : 0;
  if (last && (await isFree(last))) return last;
  const port = await freePort();
  if (last && readFileSync(join(directory, FILES.accounts), "utf8").trim())
    say(`Port ${last} is in use, so NATS moves to port ${port}. Tell the direct subscribers.`);
  return port;
}

export interface RunningNats {
  /** Without credentials. */
  url: string;
  accountsFile: string;
  reload(): void;
}

/** The server that another process is running on `directory`. */
export function runningNats(directory: string): RunningNats {
  return {
    url: `nats://${LOOPBACK}:${readNumber(directory, FILES.port)}`,
    accountsFile: join(directory, FILES.accounts),
    reload() {
      const pid = readNumber(directory, FILES.pid);
      if (!(pid > 0)) throw new Error("nats-server is restarting; try again");
      process.kill(pid, "SIGHUP");
    },
  };
}

/** The server whose processes and files this container shares, as Compose's `admin` does. */
export function neighbouringNats(environment: NodeJS.ProcessEnv): RunningNats | undefined {
  const { BELAY_NATS_PID: pid, BELAY_NATS_URL: url, BELAY_NATS_ACCOUNTS_FILE: accountsFile } = environment;
  if (!(Number(pid) > 0 && url && accountsFile)) return undefined;
  return { url, accountsFile, reload: () => process.kill(Number(pid), "SIGHUP") };
}

/** Reloads until the account reaches its consumer. On NATS 2.10, a new account's imports work only from the second reload. */
export async function activateAccount(server: RunningNats, consumer: string, password: string): Promise<void> {
  await pRetry(async (attempt) => {
    server.reload();
    // NATS can refuse a sign-in while it reloads, however many reloads went before.
    await sleep(FIRST_RELOAD_MS * 2 ** (attempt - 1));
    const connection = await connect({ servers: server.url, user: consumer, pass: password });
    await connection
      .request(`${SUBSCRIBER_API_PREFIX}.CONSUMER.INFO.${EVENT_STREAM}.${consumer}`)
      .finally(() => connection.close());
  }, RELOAD_PATIENCE);
}

function readNumber(directory: string, name: string): number {
  return Number(readFileSync(join(directory, name), "utf8"));
}
