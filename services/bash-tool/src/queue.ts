import type { Events } from "@belay/bus";
import { type Assignment, newEvent } from "@belay/protocol";

export interface QueueOptions {
  /** Commands of one tenant that may wait for a worker. */
  queueLimit?: number;
  /** How long each may wait. */
  queueWaitMs?: number;
}

export const QUEUE_DEFAULTS = { queueLimit: 1000, queueWaitMs: 10 * 60_000 };

interface Place {
  tenantId: string | null;
  since: number;
  stopListening?(): void;
}

/** The commands that wait for a worker. It counts, announces and bounds each tenant's; the workers choose among them. */
export class Queue {
  private readonly waiting = new Map<string, Place>();

  constructor(
    private readonly events: Events,
    private readonly options: QueueOptions,
  ) {}

  get length(): number {
    return this.waiting.size;
  }

  /** Keeps a command that has been deferred for `reason`. Resolves to why not, if it may wait no longer. */
  async hold({ execution, tenantId, tenantAhead }: Assignment, reason: string): Promise<string | undefined> {
    const { queueLimit = QUEUE_DEFAULTS.queueLimit, queueWaitMs = QUEUE_DEFAULTS.queueWaitMs } = this.options;
    const { id: executionId, sessionId } = execution;
    const advice = `Try again later, or ${tenantAhead ? "raise the tenant's maxSandboxes" : "add a worker"}.`;
    const known = this.waiting.get(executionId);
    if (known && Date.now() - known.since <= queueWaitMs) return undefined;
    if (known) return `it waited ${queueWaitMs / 1000} s, and ${reason}. ${advice}`;
    const ahead = [...this.waiting.values()].filter((other) => other.tenantId === tenantId).length;
    if (ahead >= queueLimit) return `${reason}, and the queue is full at ${queueLimit} commands. ${advice}`;

    const place: Place = { tenantId, since: Date.now() };
    this.waiting.set(executionId, place);
    // A worker answers only when the command has ended, so the log is what says that the wait is over.
    place.stopListening = await this.events.listen({
      scope: { sessionId, channel: "exec" },
      onEvent: ({ type, data }) =>
        type === "execution.started" && data.executionId === executionId && this.release(executionId),
      onGap: () => {},
    });
    await this.events.append(newEvent({ ...execution, tenantId }, "execution.queued", { executionId, reason, ahead }));
    return undefined;
  }

  release(executionId: string): void {
    this.waiting.get(executionId)?.stopListening?.();
    this.waiting.delete(executionId);
  }
}
