import { removeTree } from "../disk/handle.ts";
import { BASE_ENVIRONMENT, createMounts } from "../mounts.ts";
import { Shell } from "../shell/shell.ts";
import { Bubblewrap } from "./bubblewrap.ts";
import type { Engine } from "./engine.ts";

const PROBE_TIMEOUT_MS = 20_000;

export interface EngineChoice {
  engine?: "auto" | "docker" | "bubblewrap";
  /** The bubblewrap program, if it is not `bwrap` on the PATH. */
  bubblewrap?: string;
}

/** Finds an engine, and proves it with a real command in `scratch`. There is no fallback to running unsandboxed. */
export async function findEngine(choice: EngineChoice, scratch: string): Promise<Engine> {
  if (choice.engine === "docker") throw new Error("the Docker engine is not available; use bubblewrap");
  const engine = new Bubblewrap(choice.bubblewrap);
  const shell = new Shell(engine, { mounts: createMounts(scratch), environment: BASE_ENVIRONMENT, settings: {} });
  try {
    let said = "";
    const hear = (bytes: Buffer): void => {
      said += bytes.toString();
    };
    const { exitCode } = await shell.run({
      script: ": >/workspace/probe",
      timeoutMs: PROBE_TIMEOUT_MS,
      onStdout: hear,
      onStderr: hear,
    });
    if (exitCode !== 0) throw new Error(`a ${engine.name} sandbox cannot write to its workspace (${said.trim()})`);
    return engine;
  } finally {
    await shell.stop();
    await removeTree(scratch);
  }
}
