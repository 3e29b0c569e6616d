import { chmodSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Engine, Runner, SandboxSpec } from "../engines/engine.ts";
import { writeControlFile } from "../mounts.ts";
import { Fifos } from "./fifos.ts";

const START_TIMEOUT_MS = 30_000;
const KILLED_EXIT_CODE = 137;
const MAX_LINE_CHARS = 64;

export interface Command {
  script: string;
  timeoutMs: number;
  signal?: AbortSignal;
  onStdout(bytes: Buffer): void;
  onStderr(bytes: Buffer): void;
}

export interface Ending {
  status: "exited" | "timed_out" | "cancelled";
  exitCode: number | null;
  notices: string[];
}

/** Runs commands, one at a time, through a runner that stays in the sandbox. A runner that has ended is started again. */
export class Shell {
  private readonly fifos: Fifos;
  private runner: Runner | undefined;
  private onLine: (line: string) => void = () => {};
  private commands = 0;

  constructor(
    private readonly engine: Engine,
    private readonly spec: SandboxSpec,
  ) {
    this.fifos = new Fifos(spec.mounts.control);
  }

  get hasProcesses(): boolean {
    return this.runner !== undefined;
  }

  async start(): Promise<Runner> {
    if (this.runner) return this.runner;
    const runner = await this.engine.start(this.spec);
    this.listen(runner);
    const patience = setTimeout(() => runner.kill(), START_TIMEOUT_MS);
    const greeting = await this.nextLine(runner);
    clearTimeout(patience);
    if (greeting === undefined) {
      const failure = await runner.ended;
      throw new Error(`${this.engine.name} cannot start a sandbox (${failure}). ${this.engine.advise(failure)}`);
    }
    this.runner = runner;
    return runner;
  }

  async run({ script, timeoutMs, signal, onStdout, onStderr }: Command): Promise<Ending> {
    const { control, workspace } = this.spec.mounts;
    const runner = await this.start();
    const name = `command-${++this.commands}`;
    writeControlFile(control, name, script);
    // The mode of /workspace itself is not versioned, so no command may lock the next one out.
    chmodSync(workspace, 0o755);
    const taps = [await this.fifos.tap(onStdout), await this.fifos.tap(onStderr)];

    let stoppedAs: "timed_out" | "cancelled" | undefined;
    const stop = (status: typeof stoppedAs): void => {
      stoppedAs ??= status;
      runner.kill();
    };
    const cancel = (): void => stop("cancelled");
    const timer = setTimeout(stop, timeoutMs, "timed_out");
    signal?.addEventListener("abort", cancel);
    if (signal?.aborted) cancel();
    else runner.stdin.write(`${[name, ...taps.map((tap) => tap.name)].map((file) => `/belay/${file}`).join(" ")}\n`);
    const answer = await this.nextLine(runner);
    clearTimeout(timer);
    signal?.removeEventListener("abort", cancel);

    const exited = !stoppedAs && /^\d+$/.test(answer ?? "");
    if (!exited) await this.stop();
    for (const tap of taps) tap.finish();
    rmSync(join(control, name));
    if (exited) return { status: "exited", exitCode: Number(answer), notices: [] };

    const cause = {
      timed_out: `timed out after ${timeoutMs} ms`,
      cancelled: "was cancelled",
      exited: "ended the sandbox's runner",
    };
    const status = stoppedAs ?? "exited";
    const notice = `The command ${cause[status]}. Every process in the sandbox was ended, background ones too.`;
    return { status, exitCode: stoppedAs ? null : KILLED_EXIT_CODE, notices: [notice] };
  }

  /** Ends every process in the sandbox. Its files, working directory and variables stay. */
  async stop(): Promise<void> {
    const { runner } = this;
    this.runner = undefined;
    runner?.kill();
    await runner?.ended;
  }

  private listen(runner: Runner): void {
    let line = "";
    runner.stdin.on("error", () => runner.kill());
    runner.stdout.setEncoding("utf8").on("data", (text: string) => {
      line = (line + text).slice(-MAX_LINE_CHARS);
      if (!line.endsWith("\n")) return;
      this.onLine(line.trim());
      line = "";
    });
    void runner.ended.then(() => {
      if (this.runner === runner) this.runner = undefined;
    });
  }

  private nextLine(runner: Runner): Promise<string | undefined> {
    return new Promise((resolve) => {
      this.onLine = resolve;
      void runner.ended.then(() => resolve(undefined));
    });
  }
}
