import { performance } from "node:perf_hooks";
import { pause, type ShareName } from "@belay/chores";
import { Mutex } from "async-mutex";
import { LRUCache } from "lru-cache";

/** Use is averaged over about this long. */
const MEMORY_MS = 2000;
/** A tenant floods if it has this much work in hand on average, and takes more than this part of the store's time. */
const FLOOD = { inHand: 2, time: 0.2 };
/** It gives way to those that have this many times less in hand. */
const LIGHTER = 4;
/** A command is several calls. The next is expected within this long of the last. */
const NEXT_CALL_MS = 40;
const HOLD_MS = { longest: 200, poll: 4 };

/** A sum that forgets, as a part of the time that it remembers. */
class Average {
  private sum = 0;
  private asOf = 0;

  add(ms: number, now: number): void {
    [this.sum, this.asOf] = [this.at(now) + ms / MEMORY_MS, now];
  }

  at(now: number): number {
    return this.sum * Math.exp((this.asOf - now) / MEMORY_MS);
  }
}

class Use {
  readonly gate = new Mutex();
  readonly inHand = new Average();
  readonly time = new Average();
  running = 0;
  seenAt = 0;
}

/**
 * Taking turns at the connections does not help a quiet tenant if a flood has the processors, here and in the services
 * behind. All work passes through the store, so this is where a flood is paced: while a lighter tenant is about it does one
 * thing at a time, and it stands still from one call of that tenant's to the next. Alone, it is never held.
 */
export class RightOfWay {
  private readonly uses = new LRUCache<string, Use>({ max: 10_000, ttl: 10 * MEMORY_MS, updateAgeOnGet: true });
  private busyMs = 0;

  async run<T>(tenantId: ShareName, work: () => Promise<T>): Promise<T> {
    const use = this.uses.get(tenantId ?? "") ?? new Use();
    this.uses.set(tenantId ?? "", use);
    const askedAt = performance.now();
    await use.gate.runExclusive(async () => {
      for (const end = performance.now() + HOLD_MS.longest; this.mustWait(use) && performance.now() < end; )
        await pause(HOLD_MS.poll);
      use.running++;
    });
    try {
      return await work();
    } finally {
      this.account(use, askedAt);
    }
  }

  /** Whoever ends a piece of work is charged for the time that the process was busy since the last one ended. */
  private account(use: Use, askedAt: number): void {
    const [now, { active }] = [performance.now(), performance.eventLoopUtilization()];
    use.running--;
    use.seenAt = now;
    use.inHand.add(Math.min(now - askedAt, MEMORY_MS), now);
    use.time.add(Math.min(active - this.busyMs, HOLD_MS.longest), now);
    this.busyMs = active;
  }

  private mustWait(use: Use): boolean {
    const now = performance.now();
    const inHand = use.inHand.at(now);
    if (inHand < FLOOD.inHand || use.time.at(now) < FLOOD.time) return false;
    return [...this.uses.values()].some(
      (other) =>
        other.inHand.at(now) * LIGHTER < inHand &&
        (other.running > 0 || now - other.seenAt < (use.running > 0 ? MEMORY_MS : NEXT_CALL_MS)),
    );
  }
}
