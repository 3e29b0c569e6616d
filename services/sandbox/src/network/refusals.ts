import type { Events } from "@belay/bus";
import { type Assignment, newEvent } from "@belay/protocol";
import type { Logger } from "@belay/telemetry";
import type { Refusal } from "./outbound.ts";

const MAX_PER_COMMAND = 20;

/** Turns a sandbox's refusals into events, and into notices for its next result: each once, and only so many. */
export class Refusals {
  private readonly untold = new Map<string, Promise<unknown>>();

  constructor(
    private readonly worker: { events?: Events; log: Logger },
    private command: Assignment,
  ) {}

  attributeTo(command: Assignment): void {
    this.command = command;
  }

  readonly record = ({ notice, target, message: reason, connector }: Refusal): void => {
    if (this.untold.has(notice) || this.untold.size >= MAX_PER_COMMAND) return;
    const { events, log } = this.worker;
    const { execution, tenantId } = this.command;
    const data = { executionId: execution.id, target, reason, connector };
    const appended = events?.append(newEvent({ ...execution, tenantId }, "network.refused", data));
    const logFailure = (error: unknown): void => log.warn({ err: error, ...data }, "could not record a refusal");
    this.untold.set(notice, Promise.resolve(appended).catch(logFailure));
  };

  /** Resolves to the notices, once their events are on the log. */
  async take(): Promise<string[]> {
    const told = new Map(this.untold);
    this.untold.clear();
    await Promise.all(told.values());
    return [...told.keys()];
  }
}
