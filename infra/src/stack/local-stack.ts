import { realpathSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { ClientOptions } from "@belay/client";
import { messageOf, type ServiceName } from "@belay/protocol";
import { ensureProgram, type Program } from "../setup/programs.ts";
import { Daemon } from "./daemon.ts";
import type { DataDirectory } from "./data-directory.ts";
import { localNats } from "./nats.ts";
import { freePort, isFree, LOOPBACK } from "./ports.ts";
import { localPostgres } from "./postgres.ts";
import { serverOptions } from "./servers.ts";

const READY_TIMEOUT_MS = 30_000;
/** What every service inherits. Only the agent gets the rest, since provider keys can have any name. */
const INHERITED =
  /^(BELAY_(?!URL$|TOKEN$|MONITOR_PORT$)|OTEL_|NODE_|SSL_|DOCKER_|XDG_|(HOME|TMPDIR|LANG|TZ|GLIBC_TUNABLES)$)/;
const PROXIES = /^(https?|no)_proxy$/i;

type Tier = "front" | "workers" | "bash" | "store" | "servers";
type Environment = Record<string, string | undefined>;

export interface StackOptions {
  data: DataDirectory;
  /** 0 takes a free one. */
  port: number;
  sandbox: string;
  workers: number;
  environment: Environment;
  /** Gives up a start that is under way. */
  signal: AbortSignal;
  say(line: string): void;
}

export interface LocalStack {
  connection: ClientOptions;
  stop(): Promise<void>;
}

/** Starts NATS, Postgres and the five services as separate processes. If any of them fails to start, none is left. */
export async function startLocalStack(options: StackOptions): Promise<LocalStack> {
  const release = options.data.claim();
  /** Stopped in this order, so that each can finish its work through those after it. */
  const tiers: Record<Tier, Daemon[]> = { front: [], workers: [], bash: [], store: [], servers: [] };
  const stop = async (): Promise<void> => {
    for (const tier of Object.values(tiers)) await Promise.all(tier.map((daemon) => daemon.stop()));
    release();
  };
  try {
    const connection = await start(options, (tier, daemon) => {
      options.signal.throwIfAborted();
      tiers[tier].push(daemon);
      return daemon.start();
    });
    options.data.publish(connection);
    return { connection, stop };
  } catch (error) {
    await stop();
    throw options.signal.aborted ? new Error("interrupted while starting") : error;
  }
}

type Launch = (tier: Tier, daemon: Daemon) => Promise<void>;

async function start(options: StackOptions, launch: Launch): Promise<ClientOptions> {
  const { data, environment, say } = options;
  const port = options.port || (await freePort());
  if (!(await isFree(port, environment.BELAY_HOST)))
    throw new Error(`port ${port} is in use; choose another with --port, or take any free one with --port 0`);
  const secrets = data.secrets();
  const [natsOptions, postgresOptions] = await serverOptions(data, say);
  const bubblewrap = options.sandbox === "docker" ? undefined : await bubblewrapFor(options);

  const nats = localNats(natsOptions);
  await launch("servers", nats.daemon);
  const named = (names: RegExp): Environment =>
    Object.fromEntries(Object.entries(environment).filter(([name]) => names.test(name)));
  const service = (name: ServiceName, settings: Environment, label: string = name): Daemon =>
    new Daemon({
      name: label,
      command: [process.execPath, realpathSync(process.argv[1] ?? ""), "serve", name],
      environment: { ...named(INHERITED), ...settings, BELAY_NATS_URL: nats.url },
      logFile: data.file("logs", `${label}.log`),
      stopSignal: "SIGTERM",
      onRestart: say,
    });
  const secretKey = { BELAY_SECRET_KEY: secrets.secretKey };
  const startStore = async (): Promise<void> => {
    const postgres = await localPostgres(postgresOptions);
    await launch("servers", postgres.daemon);
    data.write("servers.json", { natsUrl: nats.url, databaseUrl: postgres.url });
    const database = { BELAY_DATABASE_URL: postgres.url, BELAY_DATABASE_DIRECTORY: postgresOptions.directory };
    await launch(
      "store",
      service("store", { ...(environment.BELAY_BLOBS && named(/^AWS_/)), ...secretKey, ...database }),
    );
  };
  const startWorker = async (_: unknown, index: number): Promise<void> => {
    const settings = { BELAY_SANDBOX: options.sandbox, BELAY_SANDBOX_ROOT: data.file("sandboxes", String(index + 1)) };
    const programs = { BELAY_BUBBLEWRAP: environment.BELAY_BUBBLEWRAP ?? bubblewrap?.path };
    await launch(
      "workers",
      service("sandbox", { ...named(PROXIES), ...settings, ...programs }, `sandbox-${index + 1}`),
    );
  };
  const storeStarted = startStore();
  const others = async (): Promise<unknown> =>
    Promise.all([
      launch(
        "front",
        service("gateway", { ...secretKey, BELAY_PORT: String(port), BELAY_ADMIN_TOKEN: secrets.adminToken }),
      ),
      launch("front", service("agent", { ...environment, BELAY_MONITOR_PORT: undefined })),
      launch("bash", service("bash-tool", {})),
      ...Array.from({ length: options.workers }, startWorker),
    ]);
  // The store starts in several steps. Waiting for it means that no step begins after the stack has been stopped.
  await Promise.all([storeStarted, others()]).finally(() => Promise.allSettled([storeStarted]));

  const url = `http://${LOOPBACK}:${port}`;
  await untilReady(url);
  return { url, token: secrets.adminToken };
}

/** `auto` may yet find Docker, so there the worker has the last word. */
function bubblewrapFor({ sandbox, say }: StackOptions): Promise<Program | undefined> {
  return ensureProgram("bubblewrap", say).catch((error: unknown) => {
    if (sandbox !== "auto") throw error;
    return void say(messageOf(error));
  });
}

async function untilReady(url: string): Promise<void> {
  const deadline = Date.now() + READY_TIMEOUT_MS;
  for (;;) {
    const response = await fetch(`${url}/readyz`);
    const body = await response.text();
    if (response.ok) return;
    if (Date.now() > deadline) throw new Error(`the stack did not become ready: ${body}`);
    await sleep(25);
  }
}
