import type { Readable, Writable } from "node:stream";
import type { SandboxSettings } from "@belay/protocol";

/** The host directories behind a sandbox. They outlive its processes. */
export interface Mounts {
  /** At /workspace. */
  workspace: string;
  /** At /tmp. */
  tmp: string;
  /** At /home/agent. */
  home: string;
  /** At /belay, read-only: the runner, command scripts and output FIFOs. */
  control: string;
}

export interface SandboxSpec {
  mounts: Mounts;
  environment: Record<string, string>;
  settings: SandboxSettings;
}

/** The runner inside a sandbox. When it ends, so does every process there. */
export interface Runner {
  stdin: Writable;
  stdout: Readable;
  /** Resolves, with whatever the engine had to say, once no process of the sandbox is left. */
  ended: Promise<string>;
  kill(): void;
}

/** A way to isolate processes. Everything else about a sandbox is the same on every engine. */
export interface Engine {
  readonly name: string;
  start(spec: SandboxSpec): Promise<Runner>;
  /** What to do about a failure to start. */
  advise(failure: string): string;
}

export const RUNNER_COMMAND = ["bash", "--noprofile", "--norc", "/belay/runner.sh"];

const UNPRIVILEGED_ID = 60000;

/** Who a sandbox's processes are on the host. A worker that is not root can only lend its own identity. */
export const sandboxUser =
  process.getuid?.() === 0
    ? { uid: UNPRIVILEGED_ID, gid: UNPRIVILEGED_ID, isWorker: false }
    : { uid: process.getuid?.() ?? 0, gid: process.getgid?.() ?? 0, isWorker: true };
