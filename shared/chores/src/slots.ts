interface Waiter {
  rank: number;
  admit(): void;
}

interface Share {
  held: number;
  /** When it was last given a slot, counted in slots given. */
  servedAt: number;
  /** Lowest rank first. */
  waiters: Waiter[];
}

/** Whose work it is: a tenant's id, or null for all that has no tenant. */
export type ShareName = string | null;

/**
 * Room for so much work at once, which shares take in turns. A slot that comes free goes to the waiting share that holds
 * the fewest, and among those to the one served longest ago. So a share that floods waits behind itself.
 */
export class Slots {
  taken = 0;
  waiting = 0;
  private given = 0;
  private readonly shares = new Map<ShareName, Share>();

  constructor(
    readonly capacity: number,
    private readonly perShare: number = capacity,
  ) {}

  /** Takes a slot if one is free now. */
  take(name: ShareName): boolean {
    if (this.taken >= this.capacity || (this.shares.get(name)?.held ?? 0) >= this.perShare) return false;
    this.give(this.shareOf(name));
    return true;
  }

  /** Resolves to whether a slot was taken within `patienceMs`. In its own share, the lowest `rank` goes first. */
  async wait(name: ShareName, patienceMs: number, rank = 0): Promise<boolean> {
    if (this.take(name)) return true;
    const { waiters } = this.shareOf(name);
    return new Promise((resolve) => {
      const leave = (admitted: boolean): void => {
        clearTimeout(timer);
        waiters.splice(waiters.indexOf(waiter), 1);
        this.waiting--;
        this.tidy(name);
        resolve(admitted);
      };
      const [waiter, timer] = [{ rank, admit: () => leave(true) }, setTimeout(leave, patienceMs, false)];
      waiters.splice(waiters.findLastIndex((other) => other.rank <= rank) + 1, 0, waiter);
      this.waiting++;
    });
  }

  release(name: ShareName): void {
    this.taken--;
    this.shareOf(name).held--;
    const next = this.next();
    if (next) this.give(next);
    next?.waiters[0]?.admit();
    this.tidy(name);
  }

  waitingIn(name: ShareName): number {
    return this.shares.get(name)?.waiters.length ?? 0;
  }

  /** Whether giving up a slot would bring this share and one that waits closer to even. */
  isOverdrawn(name: ShareName): boolean {
    return (this.next()?.held ?? Number.POSITIVE_INFINITY) + 1 < (this.shares.get(name)?.held ?? 0);
  }

  private next(): Share | undefined {
    if (this.waiting === 0) return undefined;
    const wanting = [...this.shares.values()].filter(({ held, waiters }) => waiters.length > 0 && held < this.perShare);
    return wanting.sort((a, b) => a.held - b.held || a.servedAt - b.servedAt)[0];
  }

  private give(share: Share): void {
    this.taken++;
    share.held++;
    share.servedAt = ++this.given;
  }

  private shareOf(name: ShareName): Share {
    const share = this.shares.get(name) ?? { held: 0, servedAt: 0, waiters: [] };
    this.shares.set(name, share);
    return share;
  }

  private tidy(name: ShareName): void {
    const share = this.shares.get(name);
    if (share?.held === 0 && share.waiters.length === 0) this.shares.delete(name);
  }
}
