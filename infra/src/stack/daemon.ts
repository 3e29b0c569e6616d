import { type ChildProcess, type StdioOptions, spawn } from "node:child_process";
import { closeSync, openSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const READY_TIMEOUT_MS = 120_000;
const STOP_TIMEOUT_MS = 30_000;
const RESTART_DELAY_MS = { first: 100, longest: 5000 };
const POLL_MS = 15;
const LOG_LINES_SHOWN = 3;

export interface DaemonOptions {
  name: string;
  command: string[];
  environment: Record<string, string | undefined>;
  logFile: string;
  /** Asks the process to stop. It also gets this signal if its supervisor is killed. */
  stopSignal: "SIGTERM" | "SIGINT";
  /** Without this, the process is ready once it sends `ready` over IPC. */
  isReady?(pid: number): boolean | Promise<boolean>;
  /** `setpriv` options that change its user. */
  demotion?: string[];
  /** Becomes its file descriptor 3. */
  handle?: number;
  onRestart?(line: string): void;
}

/** What a service tells its supervisor. */
export type ServiceReport = "ready" | { error: string };

/** A child process that is started again whenever it dies, and that never outlives its supervisor. */
export class Daemon {
  private child: ChildProcess | undefined;
  private exited: Promise<string> = Promise.resolve("");
  private readonly stopping = new AbortController();

  constructor(private readonly options: DaemonOptions) {}

  get pid(): number | undefined {
    return this.child?.pid;
  }

  /** Resolves when the process is ready, or throws with the reason that it gave. */
  async start(): Promise<void> {
    await this.launch();
    void this.keepAlive();
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    const patience = setTimeout(() => this.child?.kill("SIGKILL"), STOP_TIMEOUT_MS);
    this.child?.kill(this.options.stopSignal);
    await this.exited;
    clearTimeout(patience);
  }

  private async launch(): Promise<void> {
    const { name, command, environment, logFile, stopSignal, isReady, demotion = [], handle } = this.options;
    this.stopping.signal.throwIfAborted();
    const log = openSync(logFile, "a", 0o600);
    const stdio: StdioOptions = ["ignore", log, log, isReady ? (handle ?? "ignore") : "ipc"];
    // In a process group of its own, so that Ctrl-C reaches the supervisor alone and the order of stopping holds.
    const child = spawn("setpriv", [...demotion, `--pdeathsig=${stopSignal.slice(3)}`, "--", ...command], {
      env: { PATH: process.env.PATH, ...environment },
      stdio,
      detached: true,
    });
    closeSync(log);
    let report: ServiceReport | undefined;
    let ending: string | undefined;
    child.on("message", (message: ServiceReport) => {
      report = message;
    });
    this.child = child;
    this.exited = new Promise<string>((resolve) => {
      child.on("error", (error) => resolve(`${error.message}; install util-linux`));
      child.on("close", (code, signal) => resolve(signal ?? `exit code ${code}`));
    }).then((how) => (ending = how));

    for (const deadline = Date.now() + READY_TIMEOUT_MS; ending === undefined; await sleep(POLL_MS)) {
      if (report === "ready" || (child.pid && (await isReady?.(child.pid)))) return;
      if (Date.now() > deadline) child.kill("SIGKILL");
    }
    if (typeof report === "object") throw new Error(report.error);
    const lastLines = readFileSync(logFile, "utf8").trimEnd().split("\n").slice(-LOG_LINES_SHOWN).join("\n");
    throw new Error(`${name} did not start (${ending}). The end of ${logFile}:\n${lastLines}`);
  }

  private async keepAlive(): Promise<void> {
    const { name, logFile, onRestart } = this.options;
    for (let delay = RESTART_DELAY_MS.first; ; ) {
      const how = await this.exited;
      if (this.stopping.signal.aborted) return;
      onRestart?.(`${name} ended (${how}); starting it again. Its log is ${logFile}`);
      await Promise.allSettled([sleep(delay, undefined, { signal: this.stopping.signal })]);
      delay = await this.launch().then(
        () => RESTART_DELAY_MS.first,
        () => Math.min(2 * delay, RESTART_DELAY_MS.longest),
      );
    }
  }
}
