import { join, resolve } from "node:path";
import { Chore, createLogger, type Events, type Logger } from "@belay/bus";
import {
  type Assignment,
  BelayError,
  type Execution,
  hasCode,
  hasEnded,
  messageOf,
  newId,
  type RunResult,
  type Sandboxes,
  type Store,
} from "@belay/protocol";
import { Mutex } from "async-mutex";
import { removeTree } from "./disk/handle.ts";
import type { Engine } from "./engines/engine.ts";
import { type EngineChoice, findEngine } from "./engines/find-engine.ts";
import { Sandbox } from "./sandbox.ts";

const DEFAULTS = { slots: 32, idleMs: 15 * 60_000, reapIntervalMs: 30_000 };
/** How soon a cancel or a verdict is found in the store, when the call that brought it was lost. */
const WATCH_INTERVAL_MS = 2000;
const REBUILT =
  "The sandbox was rebuilt. The workspace's files are as last committed; ignored paths such as node_modules, " +
  "files outside /workspace, background processes, the working directory and variables are gone.";

export interface SandboxProviderOptions extends EngineChoice {
  /** A directory for the sandboxes' files. Nothing in it needs to outlive the process. */
  root: string;
  store: Store;
  /** Commands run at once. */
  slots?: number;
  /** How long a sandbox may go unused before `reap` takes it. */
  idleMs?: number;
  /** How often `reap` runs by itself; 0 for never. */
  reapIntervalMs?: number;
  /** This worker's boot id. */
  id?: string;
  log?: Logger;
}

interface Berth {
  turn: Mutex;
  sandbox?: Sandbox;
  usedAt: number;
}

interface Run {
  result: Promise<RunResult>;
  cancel: AbortController;
  startedAt: number;
}

/** A worker: it keeps one sandbox for each session placed on it, and each result until that is settled. */
export class NativeSandboxProvider implements Sandboxes {
  readonly id: string;
  readonly slots: number;
  private readonly directory: string;
  private readonly log: Logger;
  private readonly berths = new Map<string, Berth>();
  private readonly runs = new Map<string, Run>();
  private readonly closing = new AbortController();
  private readonly chores: Chore[];
  private found: Promise<Engine> | undefined;
  private events: Events | undefined;

  constructor(private readonly options: SandboxProviderOptions) {
    if (typeof options?.root !== "string" || !options.store)
      throw new BelayError(
        "invalid_request",
        "NativeSandboxProvider: pass { root, store }: a directory to work in, and a store",
      );
    const {
      id = newId("sandbox"),
      log = createLogger("sandbox", "warn"),
      reapIntervalMs = DEFAULTS.reapIntervalMs,
    } = options;
    [this.id, this.log, this.slots] = [id, log, options.slots ?? DEFAULTS.slots];
    this.directory = resolve(options.root, id);
    this.chores = [new Chore({ name: "watching executions", intervalMs: WATCH_INTERVAL_MS, log }, () => this.watch())];
    if (reapIntervalMs > 0)
      this.chores.push(new Chore({ name: "reaping sandboxes", intervalMs: reapIntervalMs, log }, () => this.reap()));
  }

  get load(): number {
    return this.runs.size;
  }

  /** From now on, output is published as it streams. `BashTool` calls this for a provider in its process. */
  attach(events: Events): void {
    this.events = events;
  }

  /** The engine in use, once it has run a real command. */
  engine(): Promise<Engine> {
    this.found ??= findEngine(this.options, join(this.directory, "probe"));
    return this.found;
  }

  async run(assignment: Assignment): Promise<RunResult> {
    const { id, status } = assignment.execution;
    const known = this.runs.get(id);
    if (known) return known.result;
    if (status === "running") return { kind: "lost", worker: assignment.worker ?? this.id };
    if (this.closing.signal.aborted) return { kind: "deferred", reason: "the worker is shutting down" };
    if (this.load >= this.slots) return { kind: "deferred", reason: "the worker has no free slot" };

    const cancel = new AbortController();
    const result = this.inTurn(assignment.execution.sessionId, (berth) =>
      this.execute(berth, assignment, cancel.signal),
    );
    this.runs.set(id, { result, cancel, startedAt: Date.now() });
    const forget = (): boolean => this.runs.delete(id);
    result.then(({ kind }) => kind === "ran" || forget(), forget);
    return result;
  }

  async settle({ execution }: { execution: Execution }): Promise<Record<string, never>> {
    if (!hasEnded(execution)) return {};
    this.runs.get(execution.id)?.cancel.abort();
    this.runs.delete(execution.id);
    await this.inTurn(execution.sessionId, (berth) => this.settleIn(berth, execution));
    return {};
  }

  async cancel({ executionId }: { executionId: string }): Promise<Record<string, never>> {
    this.runs.get(executionId)?.cancel.abort();
    return {};
  }

  /** Removes the sandboxes that have been idle for `idleMs`, after a last collection. Resolves to how many. */
  async reap({ idleMs = this.options.idleMs ?? DEFAULTS.idleMs }: { idleMs?: number } = {}): Promise<number> {
    const isIdle = ({ turn, sandbox, usedAt }: Berth): boolean =>
      !turn.isLocked() && !sandbox?.awaitedExecution && Date.now() - usedAt >= idleMs;
    let reaped = 0;
    for (const [sessionId, berth] of this.berths) {
      if (!isIdle(berth)) continue;
      await this.inTurn(sessionId, () => this.retire(berth));
      reaped++;
    }
    return reaped;
  }

  /** Cancels what is running, commits what background processes wrote, and removes every sandbox. */
  async close(): Promise<void> {
    this.closing.abort();
    for (const { cancel } of this.runs.values()) cancel.abort();
    await Promise.all(this.chores.map((chore) => chore.stop()));
    await Promise.allSettled([this.found]);
    await Promise.all(
      [...this.berths.keys()].map((sessionId) => this.inTurn(sessionId, (berth) => this.retire(berth))),
    );
    await removeTree(this.directory);
  }

  private async execute(berth: Berth, assignment: Assignment, signal: AbortSignal): Promise<RunResult> {
    const { store } = this.options;
    let prepared: { sandbox: Sandbox; notices: string[] };
    try {
      prepared = await this.prepare(berth, assignment);
      await store.claimExecution({ executionId: assignment.execution.id, worker: this.id });
    } catch (error) {
      return {
        kind: hasCode(error, "unavailable", "overloaded", "conflict") ? "deferred" : "failed",
        reason: messageOf(error),
      };
    }
    try {
      const outcome = await prepared.sandbox.run(assignment, signal, this.events);
      return {
        kind: "ran",
        worker: this.id,
        outcome: { ...outcome, notices: [...prepared.notices, ...outcome.notices] },
      };
    } catch (error) {
      this.log.error({ err: error, executionId: assignment.execution.id }, "lost a command's result");
      await this.discard(berth);
      return { kind: "lost", worker: this.id };
    }
  }

  /** The session's sandbox at the assignment's head: the one it has if that can be brought there, else a new one. */
  private async prepare(berth: Berth, assignment: Assignment): Promise<{ sandbox: Sandbox; notices: string[] }> {
    const { store } = this.options;
    const awaited = berth.sandbox?.awaitedExecution;
    if (awaited) {
      const previous = await store.getExecution({ executionId: awaited });
      if (!hasEnded(previous)) throw new BelayError("conflict", "the session's last command has not ended");
      await this.settleIn(berth, previous);
    }
    if (berth.sandbox?.suits(assignment)) {
      try {
        await berth.sandbox.hydrate(assignment);
        return { sandbox: berth.sandbox, notices: [] };
      } catch (error) {
        this.log.warn({ err: error }, "rebuilding a sandbox that could not be hydrated");
      }
    }
    await this.discard(berth);
    const directory = join(this.directory, assignment.execution.sessionId);
    const sandbox = new Sandbox(
      { directory, engine: await this.engine(), store, closing: this.closing.signal },
      assignment,
    );
    await sandbox.hydrate(assignment).catch(async (error: unknown) => {
      await sandbox.destroy();
      throw error;
    });
    berth.sandbox = sandbox;
    return { sandbox, notices: assignment.worker ? [REBUILT] : [] };
  }

  private async settleIn(berth: Berth, execution: Execution): Promise<void> {
    await berth.sandbox?.settle(execution).catch(async (error: unknown) => {
      this.log.warn({ err: error }, "discarding a sandbox that could not be rolled back");
      await this.discard(berth);
    });
  }

  private async retire(berth: Berth): Promise<void> {
    await berth.sandbox?.collectLeftovers().catch((error: unknown) => {
      if (!hasCode(error, "not_found")) this.log.warn({ err: error }, "lost what background processes wrote");
    });
    await this.discard(berth);
  }

  private async discard(berth: Berth): Promise<void> {
    const { sandbox } = berth;
    berth.sandbox = undefined;
    await sandbox?.destroy();
  }

  private async watch(): Promise<void> {
    for (const [executionId, { cancel, startedAt }] of this.runs) {
      if (Date.now() - startedAt < WATCH_INTERVAL_MS) continue;
      try {
        const { execution, cancelRequested } = await this.options.store.getAssignment({ executionId });
        if (cancelRequested) cancel.abort();
        await this.settle({ execution });
      } catch (error) {
        if (!hasCode(error, "not_found")) throw error;
        cancel.abort();
        this.runs.delete(executionId);
      }
    }
  }

  private async inTurn<T>(sessionId: string, work: (berth: Berth) => Promise<T>): Promise<T> {
    const berth = this.berths.get(sessionId) ?? { turn: new Mutex(), usedAt: 0 };
    this.berths.set(sessionId, berth);
    try {
      return await berth.turn.runExclusive(() => work(berth));
    } finally {
      berth.usedAt = Date.now();
      if (!berth.sandbox && !berth.turn.isLocked()) this.berths.delete(sessionId);
    }
  }
}
