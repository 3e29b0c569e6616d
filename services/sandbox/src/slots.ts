/** How long a command waits here before it is handed back, to be placed again on whichever worker has room by then. */
const HOLD_MS = 1000;

interface Waiter {
  since: string;
  resolve(taken: boolean): void;
}

/** The commands that a worker runs at once. A slot that comes free goes to the oldest command that is waiting. */
export class Slots {
  taken = 0;
  private readonly waiters = new Set<Waiter>();

  constructor(readonly capacity: number) {}

  get waiting(): number {
    return this.waiters.size;
  }

  take(): boolean {
    if (this.taken >= this.capacity) return false;
    this.taken++;
    return true;
  }

  /** Resolves to whether a slot came free in time, and was taken. `since` is when the command was requested. */
  wait(since: string): Promise<boolean> {
    return new Promise((answer) => {
      const resolve = (taken: boolean): void => {
        clearTimeout(timer);
        this.waiters.delete(waiter);
        answer(taken);
      };
      const [waiter, timer] = [{ since, resolve }, setTimeout(resolve, HOLD_MS, false)];
      this.waiters.add(waiter);
    });
  }

  release(): void {
    const [oldest] = [...this.waiters].sort((a, b) => Date.parse(a.since) - Date.parse(b.since));
    if (oldest) oldest.resolve(true);
    else this.taken--;
  }
}
