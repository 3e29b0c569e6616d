import { Chore } from "@belay/chores";
import { LEASE_BUCKET } from "@belay/protocol";
import { JetStreamApiError } from "@nats-io/jetstream";
import { type KV, Kvm } from "@nats-io/kv";
import type { Bus } from "./bus.ts";

/** NATS 2.10 ignores a time to live on a key, so this is set on the bucket. */
export const LEASE_TTL_MS = 4000;
const RENEW_INTERVAL_MS = 1000;

export interface Lease {
  /** Aborts when another replica may have taken the lease. A lease only places work: a fence must keep it right. */
  lost: AbortSignal;
  release(): Promise<void>;
}

export class Leases {
  private bucket: KV | undefined;

  constructor(private readonly bus: Bus) {}

  /** Resolves to nothing if someone else holds `key`. */
  async acquire(key: string): Promise<Lease | undefined> {
    const bucket = this.bucket ?? (await new Kvm(this.bus.jetstream).open(LEASE_BUCKET));
    this.bucket = bucket;
    const created = await bucket.create(key, "").catch(ifTaken);
    if (created === undefined) return undefined;

    let revision = created;
    let renewedAt = Date.now();
    const lost = new AbortController();
    const options = { name: "renewing a lease", intervalMs: RENEW_INTERVAL_MS, log: this.bus.log, signal: lost.signal };
    const renewal = new Chore(options, async () => {
      if (this.bus.closed.aborted) return lost.abort();
      if (Date.now() - renewedAt < RENEW_INTERVAL_MS / 2) return;
      // A lease that lapsed during an outage is taken again, unless another replica was quicker.
      const renewed =
        (await bucket.update(key, "", revision).catch(ifTaken)) ?? (await bucket.create(key, "").catch(ifTaken));
      if (renewed === undefined) return lost.abort();
      [revision, renewedAt] = [renewed, Date.now()];
    });
    return {
      lost: lost.signal,
      release: async () => {
        await renewal.stop();
        // If this fails, the lease expires by itself.
        if (!lost.signal.aborted) await Promise.allSettled([bucket.delete(key, { previousSeq: revision })]);
      },
    };
  }
}

function ifTaken(error: unknown): undefined {
  if (error instanceof JetStreamApiError && error.message.includes("wrong last sequence")) return undefined;
  throw error;
}
