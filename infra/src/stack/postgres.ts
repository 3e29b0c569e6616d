import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  chownSync,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import type { Program } from "../setup/programs.ts";
import { Daemon } from "./daemon.ts";
import type { LocalServer, ServerOptions } from "./nats.ts";
import { LOOPBACK } from "./ports.ts";

const NOBODY = 65534;
const isRoot = process.getuid?.() === 0;
/** Postgres refuses to run as root. */
const DEMOTION = isRoot ? [`--reuid=${NOBODY}`, `--regid=${NOBODY}`, "--clear-groups"] : [];
/** The server's directory, by way of an inherited handle: `nobody` may not be allowed through the directories above it. */
const HOME = "/proc/self/fd/3";

/** Creates the cluster if there is none. */
export async function localPostgres(options: ServerOptions): Promise<LocalServer> {
  const { program, directory, logFile, port, password, onRestart } = options;
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  if (isRoot) chownSync(directory, NOBODY, NOBODY);
  const handle = openSync(directory, "r");
  if (!existsSync(join(directory, "data"))) await createCluster(program, directory, handle, password);

  const settings = [
    `listen_addresses=${LOOPBACK}`,
    `port=${port}`,
    "unix_socket_directories=",
    "max_connections=300",
    "jit=off",
  ];
  const daemon = new Daemon({
    name: "postgres",
    command: [program.path, "-D", `${HOME}/data`, ...settings.flatMap((setting) => ["-c", setting])],
    environment: program.environment,
    stopSignal: "SIGINT",
    demotion: DEMOTION,
    isReady: (pid) => isAccepting(join(directory, "data", "postmaster.pid"), pid),
    handle,
    logFile,
    onRestart,
  });
  return { url: `postgres://belay:${password}@${LOOPBACK}:${port}/postgres`, daemon };
}

/** Under another name until it is whole, so that an interrupted start leaves nothing to trip over. */
async function createCluster(program: Program, directory: string, handle: number, password: string): Promise<void> {
  const passwordFile = join(directory, "password");
  rmSync(join(directory, "partial"), { recursive: true, force: true });
  writeFileSync(passwordFile, password, { mode: 0o600 });
  if (isRoot) chownSync(passwordFile, NOBODY, NOBODY);
  const initdb = join(dirname(realpathSync(program.path)), "initdb");
  const flags = [
    "--username=belay",
    `--pwfile=${HOME}/password`,
    "--auth=scram-sha-256",
    "--encoding=UTF8",
    "--locale=C",
  ];
  const child = spawn("setpriv", [...DEMOTION, "--pdeathsig=TERM", "--", initdb, "-D", `${HOME}/partial`, ...flags], {
    env: { PATH: process.env.PATH, TZ: "UTC", ...program.environment },
    stdio: ["ignore", "ignore", "pipe", handle],
    cwd: "/",
  });
  const [complaint, [code]] = await Promise.all([child.stderr && text(child.stderr), once(child, "close")]);
  rmSync(passwordFile);
  if (code !== 0) throw new Error(`Postgres could not create its database in ${directory}: ${complaint?.trim()}`);
  renameSync(join(directory, "partial"), join(directory, "data"));
}

function isAccepting(pidFile: string, pid: number): boolean {
  try {
    const lines = readFileSync(pidFile, "utf8").split("\n");
    return lines[0] === String(pid) && lines[7]?.trim() === "ready";
  } catch {
    return false;
  }
}
