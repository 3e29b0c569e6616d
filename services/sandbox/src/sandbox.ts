import { join } from "node:path";
import { ContentWriter, DeltaWriter, type Events, pause } from "@belay/bus";
import {
  type Assignment,
  type Collection,
  type Execution,
  hasCode,
  messageOf,
  newEvent,
  type Outcome,
  type Store,
} from "@belay/protocol";
import { removeTree } from "./disk/handle.ts";
import { WorkingCopy } from "./disk/working-copy.ts";
import type { Engine } from "./engines/engine.ts";
import { BASE_ENVIRONMENT, createMounts } from "./mounts.ts";
import { Output } from "./shell/output.ts";
import { Shell } from "./shell/shell.ts";

const RETRY_STORE_MS = 500;

export interface SandboxOptions {
  directory: string;
  engine: Engine;
  store: Store;
  /** Aborts when the worker closes. Until then, a result waits for a store that is away. */
  closing: AbortSignal;
}

/** One session's sandbox: a working copy and a shell. Its caller does one thing with it at a time. */
export class Sandbox {
  private readonly copy: WorkingCopy;
  private readonly shell: Shell;
  private readonly blueprint: string;
  /** The last command, and its changes until the store has judged them. */
  private last: { assignment: Assignment; unsettled?: Collection } | undefined;

  constructor(
    private readonly options: SandboxOptions,
    first: Assignment,
  ) {
    const mounts = createMounts(options.directory);
    this.blueprint = blueprintOf(first);
    this.copy = new WorkingCopy(mounts.workspace, options.store, first);
    this.shell = new Shell(options.engine, {
      mounts,
      environment: BASE_ENVIRONMENT,
      settings: first.settings.sandbox ?? {},
    });
  }

  /** The execution whose changes the store has yet to be heard on. */
  get awaitedExecution(): string | undefined {
    return this.last?.unsettled && this.last.assignment.execution.id;
  }

  /** False once the grants or the settings that it was built from have changed. */
  suits(assignment: Assignment): boolean {
    return this.blueprint === blueprintOf(assignment);
  }

  async hydrate({ head }: Assignment): Promise<void> {
    await this.copy.advance(head, this.shell.hasProcesses);
    await this.shell.start();
  }

  /** Runs a claimed command and collects its changes. */
  async run(assignment: Assignment, signal: AbortSignal, events: Events | undefined): Promise<Outcome> {
    const { execution, tenantId } = assignment;
    const { id: executionId, command: script, timeoutMs } = execution;
    const deltas =
      events &&
      new DeltaWriter<"stdout" | "stderr">(events, (stream, text) =>
        newEvent({ ...execution, tenantId }, "output.delta", { executionId, stream, text }),
      );
    const output = (stream: "stdout" | "stderr"): Output =>
      new Output(join(this.options.directory, stream), (text) => deltas?.write(stream, text));
    const [stdout, stderr] = [output("stdout"), output("stderr")];

    const startedAt = performance.now();
    const ending = await this.shell.run({ script, timeoutMs, signal, onStdout: stdout.write, onStderr: stderr.write });
    const durationMs = Math.round(performance.now() - startedAt);
    const flushed = deltas?.flush();
    const collection = await this.persistently(() => this.copy.collect(assignment));
    this.last = { assignment, unsettled: collection };
    const stored = await this.persistently(async () => {
      const writer = new ContentWriter(this.options.store);
      const contents = { stdout: await stdout.store(writer), stderr: await stderr.store(writer) };
      await writer.flush();
      return contents;
    });
    await Promise.all([stdout.discard(), stderr.discard(), flushed]);
    const truncated = stdout.truncated || stderr.truncated;
    return { ...ending, durationMs, stdout: stdout.text(), stderr: stderr.text(), truncated, stored, collection };
  }

  /** Keeps the last command's changes if the store took them, and otherwise rolls them back. */
  async settle({ id, status, sync }: Execution): Promise<void> {
    if (!this.last?.unsettled || id !== this.awaitedExecution) return;
    const { changes } = this.last.unsettled;
    this.last.unsettled = undefined;
    if (status !== "interrupted" && sync.head && (sync.status === "committed" || sync.status === "clean"))
      return this.copy.accept(changes, sync.head);
    await this.shell.stop();
    await this.copy.rollBack();
  }

  /** Ends the background processes, and commits what they wrote after the last command. */
  async collectLeftovers(): Promise<void> {
    await this.shell.stop();
    if (!this.last || this.last.unsettled) return;
    const { assignment } = this.last;
    const collection = await this.copy.collect(assignment);
    if (collection.changes.length > 0)
      await this.options.store.commitLeftovers({ executionId: assignment.execution.id, collection });
  }

  async destroy(): Promise<void> {
    await this.shell.stop();
    await removeTree(this.options.directory);
  }

  private async persistently<T>(work: () => Promise<T>): Promise<T> {
    for (;;) {
      try {
        return await work();
      } catch (error) {
        if (!hasCode(error, "unavailable", "overloaded") || this.options.closing.aborted)
          throw new Error(`its result could not be collected: ${messageOf(error)}`, { cause: error });
        await pause(RETRY_STORE_MS, this.options.closing);
      }
    }
  }
}

function blueprintOf({ grants, settings: { ignore, sandbox, network } }: Assignment): string {
  return JSON.stringify([grants, ignore, sandbox, network]);
}
