import { join } from "node:path";
import type { Duplex } from "node:stream";
import { DeltaWriter, type Events } from "@belay/bus";
import { pause } from "@belay/chores";
import { ContentWriter } from "@belay/content";
import type { ProxyVariables } from "@belay/outbound";
import {
  type Assignment,
  BelayError,
  type Collection,
  type Execution,
  hasCode,
  messageOf,
  newEvent,
  type Outcome,
  type Store,
} from "@belay/protocol";
import type { Logger } from "@belay/telemetry";
import { removeTree } from "./disk/handle.ts";
import { type Position, SLOW_PATTERNS, WorkingCopy } from "./disk/working-copy.ts";
import type { Engine } from "./engines/engine.ts";
import { FileWork } from "./files/file-operation.ts";
import { DiskMeter } from "./limits/disk-meter.ts";
import { type Limits, MB, nameLimit } from "./limits/limits.ts";
import { BASE_ENVIRONMENT, createMounts } from "./mounts.ts";
import { Ports } from "./network/ports.ts";
import { EgressProxy } from "./network/proxy.ts";
import { Refusals } from "./network/refusals.ts";
import { SetupCache } from "./setup/cache.ts";
import { type Provision, setUp } from "./setup/setup.ts";
import type { Shelf } from "./setup/shelf.ts";
import type { LiveAllowance } from "./shell/live-output.ts";
import { Output } from "./shell/output.ts";
import { Shell } from "./shell/shell.ts";

const RETRY_STORE_MS = 500;

/** What a worker lends to each of its sandboxes. */
export interface Worker {
  id: string;
  store: Store;
  log: Logger;
  /** For a workspace that sets none. */
  limits: Limits;
  live: LiveAllowance;
  shelf: Shelf;
  proxies: ProxyVariables;
  /** Aborts when the worker closes. Until then, a result waits for a store that is away. */
  closing: AbortSignal;
  events?: Events;
}

/** One session's sandbox: a working copy, a shell and a proxy. Its caller does one thing with it at a time. */
export class Sandbox {
  readonly proxy: EgressProxy;
  readonly ports: Ports;
  /** The executions that it has run. */
  readonly history: Set<string> = new Set();
  provision: Provision = "nothing";
  private readonly control: string;
  private readonly copy: WorkingCopy;
  private readonly shell: Shell;
  private readonly disk: DiskMeter;
  private readonly refusals: Refusals;
  private readonly limits: Limits;
  private readonly blueprint: string;
  private isSetUp = false;
  /** It passed its disk limit, so nothing more is taken from it. */
  private isSpent = false;
  /** The last command, and its changes until the store has judged them. */
  private last: { assignment: Assignment; unsettled?: Collection } | undefined;

  constructor(
    private readonly worker: Worker,
    private readonly engine: Engine,
    private readonly directory: string,
    first: Assignment,
  ) {
    const { image, env, setup: _, cache: _cache, ...chosen } = first.settings.sandbox ?? {};
    const [mounts, limits] = [createMounts(directory, env), { ...worker.limits, ...chosen }];
    [this.limits, this.blueprint] = [limits, blueprintOf(first)];
    this.disk = new DiskMeter([mounts.workspace, mounts.tmp, mounts.home], limits.diskMb * MB);
    this.copy = new WorkingCopy(mounts.workspace, worker.store, first, async () =>
      engine.hasOwnKernel ? undefined : this.shell.heldFiles(),
    );
    this.shell = new Shell(engine, { mounts, environment: BASE_ENVIRONMENT, limits, image });
    [this.control, this.ports] = [mounts.control, new Ports(mounts.control)];
    this.refusals = new Refusals(worker, first);
    const { store, proxies } = worker;
    this.proxy = new EgressProxy({ control: mounts.control, store, proxies, onRefusal: this.refusals.record });
  }

  /** The execution whose changes the store has yet to be heard on. */
  get awaitedExecution(): string | undefined {
    return this.last?.unsettled && this.last.assignment.execution.id;
  }

  /** False once the grants or the settings that it was built from have changed, it is spent, or its setup was cut short. */
  suits(assignment: Assignment): boolean {
    const isHalfBuilt = !this.isSetUp && this.history.size > 0;
    return !this.isSpent && !isHalfBuilt && this.blueprint === blueprintOf(assignment);
  }

  /** Writes the files while the runner starts. */
  async hydrate(position: Position): Promise<void> {
    const listening = [this.proxy.listen(), this.ports.listen()];
    const steps = [this.copy.advance(position, this.mayBeWritten), this.shell.start(), ...listening];
    await Promise.allSettled(steps);
    await Promise.all(steps);
  }

  /** Runs a claimed command and collects its changes. */
  async run(assignment: Assignment, signal: AbortSignal): Promise<Outcome> {
    const { execution, tenantId, file } = assignment;
    const { id: executionId, command: script, timeoutMs } = execution;
    const { events, store } = this.worker;
    this.history.add(executionId);
    const deltas =
      events &&
      new DeltaWriter<"stdout" | "stderr">(events, (stream, piece) =>
        newEvent({ ...execution, tenantId }, "output.delta", { executionId, stream, ...piece }),
      );
    const show = this.worker.live.ration<"stdout" | "stderr">(tenantId, (stream, text) => deltas?.write(stream, text));
    const output = (stream: "stdout" | "stderr"): Output =>
      new Output(join(this.directory, stream), (text) => show(stream, text));
    const [stdout, stderr] = [output("stdout"), output("stderr")];

    this.proxy.apply(assignment);
    this.refusals.attributeTo(assignment);
    const hadCompany = this.shell.hasProcesses;
    const earlier = this.isSetUp ? [] : await this.setUp(assignment, signal);
    const startedAt = performance.now();
    const ending = await (file
      ? new FileWork(this.shell, store, execution, signal).run(file)
      : this.shell.run({ script, timeoutMs, signal, onStdout: stdout.write, onStderr: stderr.write }));
    const durationMs = Math.round(performance.now() - startedAt);
    const flushed = deltas?.end();
    if (await this.disk.isOver()) this.spend();
    const collection = await this.collect(assignment);
    this.last = { assignment, unsettled: collection };
    const stored = await this.persistently(async () => {
      const writer = new ContentWriter(store, execution);
      const contents = { stdout: await stdout.store(writer), stderr: await stderr.store(writer) };
      await writer.flush();
      return contents;
    });
    const [refused] = await Promise.all([this.refusals.take(), stdout.discard(), stderr.discard(), flushed]);
    const notices = [...earlier, ...ending.notices, ...this.takeNotices(), ...refused];
    notices.push(...stdout.shortfall("stdout"), ...stderr.shortfall("stderr"));
    const truncated = stdout.truncated || stderr.truncated;
    return {
      ...{ stdout: stdout.text(), stderr: stderr.text(), truncated, stored },
      ...ending,
      ...{ notices, durationMs, hadCompany, cwd: this.shell.cwd(), collection },
    };
  }

  /** Like `patrol`, this may be called at any time. */
  async visit(port: number, open: () => Duplex): Promise<void> {
    if (!this.shell.hasRelay) throw new BelayError("rejected", "its image lacks perl, which previews need");
    if (this.shell.hasProcesses) await this.ports.join(port, open);
  }

  /** Holds the sandbox's processes to its limits. Unlike the rest, this may be called at any time. */
  async patrol(): Promise<void> {
    this.shell.patrol();
    if (this.shell.hasProcesses && (await this.disk.patrol())) this.spend();
  }

  /** What happened since the last command, which the session has yet to be told. */
  takeNotices(): string[] {
    return this.shell.takeNotices();
  }

  /** Keeps the last command's changes if the store took them, and otherwise rolls them back. False if it is spent. */
  async settle({ id, status, sync }: Execution): Promise<boolean> {
    if (!this.last?.unsettled || id !== this.awaitedExecution) return true;
    const { changes } = this.last.unsettled;
    this.last.unsettled = undefined;
    if (status !== "interrupted" && sync.head && (sync.status === "committed" || sync.status === "clean")) {
      await this.copy.accept(changes, sync.head, sync.commit);
      return true;
    }
    // Rolling back would match the same paths against the same patterns, for as long again.
    if (this.isSpent || sync.reasons.some(({ code }) => code === SLOW_PATTERNS.code)) return false;
    await this.shell.stop();
    await this.copy.rollBack();
    return true;
  }

  /** Ends the background processes, and commits what they wrote after the last command. */
  async collectLeftovers(): Promise<void> {
    await this.shell.stop();
    if (!this.last || this.last.unsettled || this.isSpent) return;
    const { assignment } = this.last;
    const collection = await this.copy.collect(assignment, false);
    if (collection.changes.length + collection.faults.length > 0)
      await this.worker.store.commitLeftovers({ executionId: assignment.execution.id, collection });
  }

  async destroy(): Promise<void> {
    this.proxy.close();
    this.ports.close();
    await this.shell.stop();
    await this.copy.close();
    await removeTree(this.directory);
  }

  /** A kernel of its own can keep a file mapped after the command has ended, so it counts as a process. */
  private get mayBeWritten(): boolean {
    return this.shell.hasProcesses || !!this.engine.hasOwnKernel;
  }

  /** Resolves to what the first command must be told. */
  private async setUp(assignment: Assignment, signal: AbortSignal): Promise<string[]> {
    const { settings, connectors } = assignment;
    const { cache, image } = settings.sandbox ?? {};
    const notices: string[] = [];
    if (image && this.engine.name !== "docker")
      notices.push(
        `The image ${image} is not used: this worker runs ${this.engine.name}, with its machine's programs.`,
      );
    if (
      !this.shell.hasRelay &&
      (settings.network?.allow.length || settings.network?.anyPublicHost || connectors.length > 0)
    )
      notices.push("The network and connectors cannot be reached from this sandbox, because it lacks perl.");
    const parts = { ...this.worker, engine: this.engine, copy: this.copy, control: this.control, assignment };
    const { provision, notices: more } = await setUp(this.shell, assignment, cache && new SetupCache(parts), signal);
    [this.provision, this.isSetUp] = [provision, !(signal.aborted && settings.sandbox?.setup)];
    return [...notices, ...more];
  }

  private spend(): void {
    if (this.isSpent) return;
    this.isSpent = true;
    this.shell.halt(`The sandbox reached its ${nameLimit(this.limits, "diskMb")}.`);
  }

  private async collect(assignment: Assignment): Promise<Collection> {
    if (!this.isSpent) return this.persistently(() => this.copy.collect(assignment, this.mayBeWritten));
    const message = `/workspace, /tmp and the home directory together exceeded the ${nameLimit(this.limits, "diskMb")}`;
    return { base: assignment.head, changes: [], skipped: [], faults: [{ code: "disk_limit", message }] };
  }

  private async persistently<T>(work: () => Promise<T>): Promise<T> {
    const { closing } = this.worker;
    for (;;) {
      try {
        return await work();
      } catch (error) {
        if (!hasCode(error, "unavailable", "overloaded") || closing.aborted)
          throw new Error(`its result could not be collected: ${messageOf(error)}`, { cause: error });
        await pause(RETRY_STORE_MS, closing);
      }
    }
  }
}

function blueprintOf({ grants, settings: { ignore, sandbox } }: Assignment): string {
  return JSON.stringify([grants, ignore, sandbox]);
}
