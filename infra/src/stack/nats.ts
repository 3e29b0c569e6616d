import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Program } from "../setup/programs.ts";
import { Daemon } from "./daemon.ts";
import { isListening, LOOPBACK } from "./ports.ts";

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

export function localNats({ program, directory, logFile, port, password, onRestart }: ServerOptions): LocalServer {
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  const configuration = {
    listen: `${LOOPBACK}:${port}`,
    // Without `sync_interval`, a power cut can lose acknowledged messages. The stream sets its own size limit.
    jetstream: { store_dir: directory, sync_interval: "always", max_file_store: 1024 ** 4 },
    accounts: { BELAY: { jetstream: "enabled", users: [{ user: "belay", password }] } },
  };
  const file = join(directory, "nats.conf");
  writeFileSync(file, JSON.stringify(configuration, null, 2), { mode: 0o600 });
  const daemon = new Daemon({
    name: "nats-server",
    command: [program.path, "--config", file],
    environment: program.environment,
    stopSignal: "SIGINT",
    isReady: () => isListening(port),
    logFile,
    onRestart,
  });
  return { url: `nats://belay:${password}@${LOOPBACK}:${port}`, daemon };
}
