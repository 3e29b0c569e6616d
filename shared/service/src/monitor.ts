import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { Bus } from "@belay/bus";
import { BelayError, messageOf } from "@belay/protocol";
import { METRICS_CONTENT_TYPE, type Metrics, renderMetrics } from "@belay/telemetry";

/** A probe that hangs tells an orchestrator less than one that fails. */
const CHECK_TIMEOUT_MS = 2000;

/** Fails with `unavailable` unless `check` succeeds promptly. */
export function promptly<T>(what: string, check: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const late = new BelayError("unavailable", `${what} did not answer within ${CHECK_TIMEOUT_MS} ms`);
    const timer = setTimeout(reject, CHECK_TIMEOUT_MS, late);
    check.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** A connection can look open while its server is frozen, so this makes a round trip. */
export async function checkBus(bus: Bus): Promise<void> {
  const unreachable = (): never => {
    throw new BelayError("unavailable", "NATS cannot be reached");
  };
  if (!bus.connected) unreachable();
  await promptly("NATS", bus.connection.flush().catch(unreachable));
}

export interface MonitorOptions {
  host: string;
  port: number;
  metrics: Metrics;
  /** Throws the reason why the process cannot do its work now. */
  check(): Promise<void>;
}

/** One process's probes and metrics, for an orchestrator and a scraper. */
export async function serveMonitor({ host, port, metrics, check }: MonitorOptions): Promise<Server> {
  const pages = new Map<string, () => Promise<string>>([
    ["/healthz", async () => "ok\n"],
    ["/readyz", () => check().then(() => "ok\n")],
    ["/metrics", async () => renderMetrics([await metrics.snapshot()])],
  ]);
  const server = createServer(async (request, response) => {
    const page = pages.get(request.url?.split("?")[0] ?? "");
    const [status, body] = page
      ? await page().then(
          (text) => [200, text] as const,
          (error: unknown) => [503, `${messageOf(error)}\n`] as const,
        )
      : [404, `this port serves ${[...pages.keys()].join(", ")}\n`];
    response.writeHead(status, { "content-type": METRICS_CONTENT_TYPE, connection: "close" }).end(body);
  });
  await once(server.listen(port, host), "listening").catch((error: unknown) => {
    throw new BelayError("conflict", `BELAY_MONITOR_PORT: each process needs a port of its own: ${messageOf(error)}`);
  });
  return server;
}
