import type { Bus } from "@belay/bus";
import { PRESENCE_TTL_MS, Roster } from "@belay/bus";
import {
  type Assignment,
  hasCode,
  type Instance,
  type RunResult,
  type Sandboxes,
  sandboxOperations,
  WorkerDetails,
} from "@belay/protocol";

const WORKER_PATIENCE_MS = 500;

/** The workers on the bus, as one `Sandboxes`. A session stays with its worker until that worker lets it go, or dies. */
export class SandboxFleet implements Sandboxes {
  private readonly roster: Roster;
  /** Commands in hand for each worker, which its last announcement may not count yet. */
  private readonly sent = new Map<string, number>();
  /** For each announcement, the sessions placed on its worker since. */
  private readonly placed = new WeakMap<Instance, number>();

  constructor(private readonly bus: Bus) {
    this.roster = new Roster(bus);
  }

  async run(assignment: Assignment): Promise<RunResult> {
    const { execution, worker: home } = assignment;
    if (execution.status === "running" && home) {
      const result = await this.send(home, assignment);
      return result.kind === "deferred" && (await this.isGone(home)) ? { kind: "lost", worker: home } : result;
    }
    if ((await this.roster.instances("sandbox")).some(({ id }) => id === home) && home) {
      const result = await this.send(home, assignment);
      if (result.kind !== "deferred" || !result.movable) return result;
    }
    const worker = this.place(await this.roster.instances("sandbox"));
    return worker
      ? this.send(worker, assignment)
      : { kind: "deferred", reason: "no sandbox worker is taking commands" };
  }

  settle: Sandboxes["settle"] = (request) => this.at(request.worker).settle(request);

  cancel: Sandboxes["cancel"] = (request) => this.at(request.worker).cancel(request);

  private async send(worker: string, assignment: Assignment): Promise<RunResult> {
    this.count(worker, 1);
    try {
      return await this.at(worker).run(assignment);
    } catch (error) {
      if (!hasCode(error, "unavailable")) throw error;
      return { kind: "deferred", reason: "its worker is not answering" };
    } finally {
      this.count(worker, -1);
    }
  }

  /** Of the workers with a free slot, the one with the fewest sessions for its size. If none has, the least overrun. */
  private place(workers: Instance[]): string | undefined {
    const candidates = workers.flatMap((worker) => {
      const { sandboxes = 0, queued = 0, draining } = WorkerDetails.partial().safeParse(worker.details).data ?? {};
      const { id, load, capacity = 1 } = worker;
      const commands = Math.max(load + queued, this.sent.get(id) ?? 0);
      const placed = this.placed.get(worker) ?? 0;
      const [overrun, crowding] = [Math.max(0, commands + 1 - capacity), commands + sandboxes + placed];
      return draining ? [] : { worker, placed, overrun: overrun / capacity, crowding: crowding / capacity };
    });
    const [best] = candidates.sort((a, b) => a.overrun - b.overrun || a.crowding - b.crowding);
    if (best) this.placed.set(best.worker, best.placed + 1);
    return best?.worker.id;
  }

  /** Silence proves nothing until this connection has been up long enough to have heard from a living worker. */
  private async isGone(worker: string): Promise<boolean> {
    const workers = await this.roster.instances("sandbox");
    return this.bus.steadyForMs > PRESENCE_TTL_MS && !workers.some(({ id }) => id === worker);
  }

  private count(worker: string, step: number): void {
    const sent = (this.sent.get(worker) ?? 0) + step;
    if (sent > 0) this.sent.set(worker, sent);
    else this.sent.delete(worker);
  }

  private at(instance: string): Sandboxes {
    return this.bus.client(sandboxOperations, { instance, patienceMs: WORKER_PATIENCE_MS });
  }
}
