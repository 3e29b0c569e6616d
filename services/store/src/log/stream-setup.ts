import { type Bus, EventStream, LEASE_TTL_MS } from "@belay/bus";
import { EVENT_STREAM, LEASE_BUCKET, subjects } from "@belay/protocol";
import { DiscardPolicy, StorageType } from "@nats-io/jetstream";
import { Kvm } from "@nats-io/kv";
import { nanos } from "@nats-io/transport-node";
import type { Database } from "../database.ts";

const STREAM_BYTES = 4 * 1024 ** 3;
/** Within this window, the stream itself drops an event that the relay repeats. */
const DUPLICATE_WINDOW_MS = 10 * 60_000;

export async function ensureStream(bus: Bus, db: Database): Promise<void> {
  await db.transaction(async (tx) => {
    const [state] = await tx.rows<{ stream_created: boolean }>("select stream_created from log_state for update");
    await new Kvm(bus.jetstream).create(LEASE_BUCKET, { ttl: LEASE_TTL_MS, history: 1, storage: StorageType.Memory });
    if (!(await new EventStream(bus).exists()))
      await bus.manager.streams.add({
        name: EVENT_STREAM,
        subjects: ["belay.events.>"],
        storage: StorageType.File,
        max_bytes: STREAM_BYTES,
        discard: DiscardPolicy.New,
        duplicate_window: nanos(DUPLICATE_WINDOW_MS),
        republish: { src: "belay.events.>", dest: `${subjects.live}.>` },
        // The lost stream may have issued cursors that were never archived. None can have outrun the clock's microseconds.
        first_seq: state?.stream_created ? Date.now() * 1000 : 0,
      });
    await tx.rows("update log_state set stream_created = true");
  });
}
