import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "@belay/telemetry";

const RETRY_AFTER_FAILURE_MS = 500;

/** Sleeps for `ms`, or until `signal` aborts. */
export async function pause(ms: number, signal?: AbortSignal): Promise<void> {
  await Promise.allSettled([sleep(ms, undefined, { signal })]);
}

export interface ChoreOptions {
  name: string;
  intervalMs: number;
  /** Before the first pass. */
  delayMs?: number;
  log: Pick<Logger, "warn">;
  /** Stops the chore, as `stop` does. */
  signal?: AbortSignal;
}

/** Work that repeats in the background, one pass at a time. A pass that fails is logged and tried again. */
export class Chore {
  private readonly finished: Promise<void>;
  private stopped = false;
  private due = false;
  private wake: (() => void) | undefined;

  constructor(
    private readonly options: ChoreOptions,
    private readonly pass: () => Promise<unknown>,
  ) {
    this.stopped = options.signal?.aborted ?? false;
    options.signal?.addEventListener("abort", this.halt, { once: true });
    this.finished = this.loop();
  }

  /** Starts the next pass without waiting for the interval. */
  nudge(): void {
    this.due = true;
    this.wake?.();
  }

  async stop(): Promise<void> {
    this.halt();
    await this.finished;
  }

  private readonly halt = (): void => {
    this.stopped = true;
    this.options.signal?.removeEventListener("abort", this.halt);
    this.wake?.();
  };

  private async loop(): Promise<void> {
    const { name, intervalMs, delayMs, log } = this.options;
    let failing = false;
    // Even without a delay, this lets the constructor of whoever owns the chore finish first.
    await (delayMs && this.rest(delayMs));
    while (!this.stopped) {
      this.due = false;
      try {
        await this.pass();
        failing = false;
      } catch (error) {
        if (!failing && !this.stopped) log.warn({ err: error }, `${name} failed; trying again`);
        failing = true;
      }
      if (failing || !this.due) await this.rest(failing ? Math.min(intervalMs, RETRY_AFTER_FAILURE_MS) : intervalMs);
    }
  }

  private rest(ms: number): Promise<void> {
    return new Promise((resolve) => {
      if (this.stopped) return resolve();
      const timer = setTimeout(resolve, ms).unref();
      this.wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
