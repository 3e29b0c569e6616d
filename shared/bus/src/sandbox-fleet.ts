import {
  type Assignment,
  hasCode,
  type Instance,
  type RunResult,
  type Sandboxes,
  sandboxOperations,
} from "@belay/protocol";
import type { Bus } from "./bus.ts";
import { PRESENCE_TTL_MS, Roster } from "./presence.ts";

const WORKER_PATIENCE_MS = 500;

/** The workers on the bus, as one `Sandboxes`. A session stays with its worker for as long as that worker lives. */
export class SandboxFleet implements Sandboxes {
  private readonly roster: Roster;
  /** Commands in hand for each worker, which its last announcement may not count yet. */
  private readonly sent = new Map<string, number>();

  constructor(private readonly bus: Bus) {
    this.roster = new Roster(bus);
  }

  async run(assignment: Assignment): Promise<RunResult> {
    const claimant = assignment.execution.status === "running" ? assignment.worker : null;
    const worker = claimant ?? (await this.place(assignment));
    if (!worker) return { kind: "deferred", reason: "no sandbox worker is running" };
    this.count(worker, 1);
    try {
      return await this.at(worker).run(assignment);
    } catch (error) {
      if (!hasCode(error, "unavailable")) throw error;
      if (claimant && (await this.isGone(claimant))) return { kind: "lost", worker };
      return { kind: "deferred", reason: "the session's worker is not answering" };
    } finally {
      this.count(worker, -1);
    }
  }

  settle: Sandboxes["settle"] = (request) => this.at(request.worker).settle(request);

  cancel: Sandboxes["cancel"] = (request) => this.at(request.worker).cancel(request);

  private async place({ worker }: Assignment): Promise<string | undefined> {
    const workers = await this.roster.instances("sandbox");
    if (worker && workers.some(({ id }) => id === worker)) return worker;
    const pressure = ({ id, load, capacity = 1 }: Instance): number => (load + (this.sent.get(id) ?? 0)) / capacity;
    return workers.toSorted((a, b) => pressure(a) - pressure(b))[0]?.id;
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
