import { setImmediate as breathe } from "node:timers/promises";

/** The longest that one piece of work keeps the event loop. A neighbour's command needs some dozens of its turns. */
export const MAX_BUSY_MS = 10;

/** For long work in small steps. Ask `due` at each, so that the service still answers others. */
export class Pace {
  private since = performance.now();

  get due(): boolean {
    return performance.now() - this.since > MAX_BUSY_MS;
  }

  async rest(): Promise<void> {
    await breathe();
    this.since = performance.now();
  }
}
