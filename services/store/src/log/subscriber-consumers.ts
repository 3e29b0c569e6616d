import { type Bus, EventStream } from "@belay/bus";
import { channelOf, EVENT_STREAM, type Subscriber, subjects } from "@belay/protocol";
import { AckPolicy, DeliverPolicy } from "@nats-io/jetstream";
import { nanos } from "@nats-io/transport-node";

const PREFIX = "subscriber-";
/** An event that a subscriber has neither acknowledged nor marked as in progress comes again after this long. */
const ACK_WAIT_MS = 10_000;
const MAX_UNACKNOWLEDGED_EVENTS = 1000;

export interface DirectSubscriber extends Pick<Subscriber, "types"> {
  consumer: string;
  hasFeed: boolean;
}

/** Holds part of the id, so that a revoked subscriber's account cannot reach a later subscriber of the same name. */
export function consumerName({ id, name }: Pick<Subscriber, "id" | "name">): string {
  return `${PREFIX}${name}-${id.slice(-8)}`;
}

/** Leaves the stream with one durable consumer for each of these subscribers, and none for any other. */
export async function matchConsumers(bus: Bus, subscribers: DirectSubscriber[]): Promise<void> {
  const { manager } = bus;
  const spare = new Set<string>();
  for await (const { name } of manager.consumers.list(EVENT_STREAM)) if (name.startsWith(PREFIX)) spare.add(name);
  for (const { consumer, types, hasFeed } of subscribers) {
    if (spare.delete(consumer)) continue;
    // One that has types and no feed was added by release eb5135d, which promised it the whole of their channels.
    const channels = [...new Set(types?.map(channelOf) ?? [undefined])];
    await manager.consumers.add(EVENT_STREAM, {
      durable_name: consumer,
      filter_subjects: hasFeed ? [subjects.copies(consumer)] : channels.map((channel) => subjects.events({ channel })),
      deliver_policy: DeliverPolicy.All,
      ack_policy: AckPolicy.Explicit,
      ack_wait: nanos(ACK_WAIT_MS),
      max_ack_pending: MAX_UNACKNOWLEDGED_EVENTS,
      max_deliver: -1,
    });
  }
  for (const consumer of spare) {
    await new EventStream(bus).purge(subjects.copies(consumer));
    await manager.consumers.delete(EVENT_STREAM, consumer);
  }
}
