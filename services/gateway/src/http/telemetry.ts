import { AsyncLocalStorage } from "node:async_hooks";
import type { Bus } from "@belay/bus";
import { untraced } from "@belay/telemetry";
import type { FastifyRequest } from "fastify";
import type { App } from "./app.ts";

/** Measures every request, and traces those of the API. Call it before adding any other hook. */
export function observeRequests(app: App, { metrics, tracer }: Bus): void {
  const labels = ["method", "route", "status"];
  const durations = metrics.durations("belay_http_request_duration_seconds", "Requests answered.", labels);
  app.addHook("onResponse", ({ method, routeOptions }, reply, done) => {
    durations.observe({ method, route: routeOptions.url ?? "", status: reply.statusCode }, reply.elapsedTime / 1000);
    done();
  });
  if (tracer === untraced) return;

  const resumers = new WeakMap<FastifyRequest, (next: () => void) => void>();
  app.addHook("onRequest", (request, { raw }, done) => {
    const { method, routeOptions, headers, id } = request;
    if (!routeOptions.url?.startsWith("/v1/")) return done();
    const attributes = { "http.request.method": method, "http.route": routeOptions.url, "belay.request.id": id };
    const options = { kind: "server", parent: headers.traceparent?.toString(), attributes } as const;
    void tracer.span(`${method} ${routeOptions.url}`, options, async (note) => {
      resumers.set(request, AsyncLocalStorage.snapshot());
      const closed = new Promise((resolve) => raw.once("close", resolve));
      done();
      await closed;
      note({ "http.response.status_code": raw.statusCode });
    });
  });
  // The body arrives in the socket's context, not the request's.
  app.addHook("preValidation", (request, _reply, done) => (resumers.get(request) ?? ((next) => next()))(done));
}
