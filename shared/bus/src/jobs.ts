import { setMaxListeners } from "node:events";
import { Chore } from "@belay/chores";
import { type BelayEvent, type Channel, EVENT_STREAM, subjects } from "@belay/protocol";
import { AckPolicy, type Consumer, type ConsumerMessages, type JsMsg } from "@nats-io/jetstream";
import { nanos } from "@nats-io/transport-node";
import type { Histogram } from "prom-client";
import type { Events } from "./events.ts";
import { EventStream } from "./stream.ts";
import { Header } from "./wire.ts";

/** A job whose replica has died is handed to another after this long. */
const ACK_WAIT_MS = 4000;
const PROGRESS_INTERVAL_MS = 1000;
/** Delayed jobs count against this, so it bounds all unfinished jobs and not just those in hand. */
const MAX_UNFINISHED_JOBS = 100_000;
const PULL_EXPIRY_MS = 2000;
const RETRY_DELAY_MS = { first: 50, longest: 1000 };

/** `done` acknowledges the job, so its outcome must be durable by then. `later`, or a throw, has it delivered again. */
export type JobResult = "done" | "later";

export interface JobOptions {
  /** The durable consumer that the replicas share. */
  name: string;
  channel: Channel;
  slots: number;
  handle(event: BelayEvent, stopping: AbortSignal): Promise<JobResult>;
}

/** Treats each event of one channel as a job for exactly one replica, pulling only as many as it has free slots. */
export class Jobs {
  private readonly inHand = new Set<Promise<void>>();
  private readonly stopping = new AbortController();
  private readonly stream: EventStream;
  private readonly puller: Chore;
  private readonly durations: Histogram;
  private consumer: Consumer | undefined;
  private pull: ConsumerMessages | undefined;

  private constructor(
    private readonly events: Events,
    private readonly options: JobOptions,
    consumer: Consumer,
  ) {
    const { log, closed, metrics } = events.bus;
    this.durations = metrics.durations("belay_job_duration_seconds", "Deliveries of jobs.", ["result"]);
    this.consumer = consumer;
    setMaxListeners(0, this.stopping.signal);
    this.stream = new EventStream(events.bus);
    this.puller = new Chore({ name: "pulling jobs", intervalMs: PULL_EXPIRY_MS, log, signal: closed }, () =>
      this.fill(),
    );
    events.bus.on("reconnect", () => this.pull?.stop());
  }

  static async start(events: Events, options: JobOptions): Promise<Jobs> {
    await events.ready();
    return new Jobs(events, options, await declare(events, options));
  }

  get load(): number {
    return this.inHand.size;
  }

  /** Takes no more jobs, tells the handlers to stop, and waits for them. */
  async stop(): Promise<void> {
    this.stopping.abort();
    const stopped = this.puller.stop();
    this.pull?.stop();
    await stopped;
    await Promise.all(this.inHand);
  }

  private async fill(): Promise<void> {
    const free = this.options.slots - this.load;
    if (free <= 0) return;
    // A failed pull may mean that the consumer is gone, so the next pass declares it again.
    const consumer = this.consumer ?? (await declare(this.events, this.options));
    this.consumer = undefined;
    this.pull = await consumer.fetch({ max_messages: free, expires: PULL_EXPIRY_MS });
    if (this.stopping.signal.aborted) this.pull.stop();
    for await (const message of this.pull) {
      const job = this.work(message).finally(() => {
        this.inHand.delete(job);
        this.puller.nudge();
      });
      this.inHand.add(job);
    }
    this.consumer = consumer;
    this.puller.nudge();
  }

  private async work(message: JsMsg): Promise<void> {
    const { log, connection } = this.events.bus;
    const progress = setInterval(() => connection.isClosed() || message.working(), PROGRESS_INTERVAL_MS).unref();
    const measure = this.durations.startTimer();
    const result = await this.handle(message).catch((error: unknown): JobResult => {
      if (!this.stopping.signal.aborted)
        log.warn({ err: error, cursor: message.seq }, "a job failed; it will be retried");
      return "later";
    });
    clearInterval(progress);
    measure({ result });
    if (connection.isClosed()) return;
    if (result === "done") message.ack();
    else message.nak(Math.min(RETRY_DELAY_MS.first * message.info.deliveryCount, RETRY_DELAY_MS.longest));
  }

  private async handle(message: JsMsg): Promise<JobResult> {
    const envelope = this.stream.decode(message.data, message.seq);
    const event = envelope && (await this.events.complete(envelope));
    if (!event) return "done";
    const parent = message.headers?.get(Header.traceparent);
    const attributes = { "belay.workspace.id": event.workspaceId, "belay.session.id": event.sessionId ?? undefined };
    return this.events.bus.tracer.span(`process ${event.type}`, { kind: "consumer", parent, attributes }, () =>
      this.options.handle(event, this.stopping.signal),
    );
  }
}

async function declare({ bus }: Events, { name, channel }: JobOptions): Promise<Consumer> {
  const info = await bus.manager.consumers.add(EVENT_STREAM, {
    durable_name: name,
    filter_subject: subjects.events({ channel }),
    ack_policy: AckPolicy.Explicit,
    ack_wait: nanos(ACK_WAIT_MS),
    max_ack_pending: MAX_UNFINISHED_JOBS,
    max_deliver: -1,
  });
  return bus.jetstream.consumers.getConsumerFromInfo(info);
}
