import { AggregatorRegistry, Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";

/** From a call that Postgres answers at once to a run that takes minutes. */
const BUCKET_SECONDS = [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10, 60, 600];

export const METRICS_CONTENT_TYPE: string = Registry.PROMETHEUS_CONTENT_TYPE;

type Labels = Record<string, string | number>;

/** One process's Prometheus metrics. Asking for a name again gives the same metric. */
export class Metrics {
  private readonly registry = new Registry();
  private sampling = false;

  constructor(labels: Labels = {}) {
    this.registry.setDefaultLabels(labels);
  }

  counter(name: string, help: string, labelNames: string[] = []): Counter {
    return this.existing<Counter>(name) ?? new Counter({ name, help, labelNames, registers: [this.registry] });
  }

  durations(name: string, help: string, labelNames: string[]): Histogram {
    return (
      this.existing<Histogram>(name) ??
      new Histogram({ name, help, labelNames, buckets: BUCKET_SECONDS, registers: [this.registry] })
    );
  }

  /** `read` is called at each scrape. If it fails, the value is NaN and the other metrics are still served. */
  gauge(name: string, help: string, read: () => number | Promise<number>): void {
    this.registry.removeSingleMetric(name);
    const gauge: Gauge = new Gauge({
      name,
      help,
      registers: [this.registry],
      collect: async () => gauge.set(await (async () => read())().catch(() => Number.NaN)),
    });
  }

  /** Node's own metrics sample the event loop on a timer, so they begin with the first scrape. */
  snapshot(): Promise<object[]> {
    if (!this.sampling) collectDefaultMetrics({ register: this.registry });
    this.sampling = true;
    return this.registry.getMetricsAsJSON();
  }

  private existing<M>(name: string): M | undefined {
    return this.registry.getSingleMetric(name) as M | undefined;
  }
}

/** The snapshots of any number of instances, in Prometheus's text format. */
export function renderMetrics(snapshots: object[][]): Promise<string> {
  return AggregatorRegistry.aggregate(snapshots).metrics();
}
