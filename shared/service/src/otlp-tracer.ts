import { BelayError } from "@belay/protocol";
import type { Tracer } from "@belay/telemetry";
import { context, propagation, ROOT_CONTEXT, SpanKind, SpanStatusCode } from "@opentelemetry/api";
import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { detectResources, envDetector, resourceFromAttributes } from "@opentelemetry/resources";
import { BatchSpanProcessor, NodeTracerProvider } from "@opentelemetry/sdk-trace-node";

/** A collector that is down must not hold up a shutdown. */
const EXPORT_TIMEOUT_MS = 3000;
const KINDS = { server: SpanKind.SERVER, consumer: SpanKind.CONSUMER, client: SpanKind.CLIENT };

/** This module loads the OpenTelemetry SDK, so import it only once there is a collector to send to. */
export function otlpTracer(url: string, service: string, instance: string): Tracer {
  const identity = resourceFromAttributes({ "service.name": `belay-${service}`, "service.instance.id": instance });
  const provider = new NodeTracerProvider({
    resource: detectResources({ detectors: [envDetector] }).merge(identity),
    spanProcessors: [new BatchSpanProcessor(new OTLPTraceExporter({ url, timeoutMillis: EXPORT_TIMEOUT_MS }))],
  });
  provider.register();
  const tracer = provider.getTracer("belay");

  return {
    current() {
      const carrier: { traceparent?: string } = {};
      propagation.inject(context.active(), carrier);
      return carrier.traceparent;
    },

    span(name, { kind, parent, attributes }, work) {
      const within = parent ? propagation.extract(ROOT_CONTEXT, { traceparent: parent }) : context.active();
      return tracer.startActiveSpan(name, { kind: kind && KINDS[kind], attributes }, within, async (span) => {
        try {
          return await work((more) => void span.setAttributes(more));
        } catch (error) {
          // The message stays out: it can quote a path or a command.
          span.setAttribute("error.type", error instanceof BelayError ? error.code : "internal");
          span.setStatus({ code: SpanStatusCode.ERROR });
          throw error;
        } finally {
          span.end();
        }
      });
    },

    close: () => provider.shutdown(),
  };
}
