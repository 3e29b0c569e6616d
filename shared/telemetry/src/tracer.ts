export interface SpanOptions {
  kind?: "server" | "consumer" | "client";
  /** The W3C `traceparent` of a span in another process. Without it, the parent is the span in progress, if any. */
  parent?: string;
  attributes?: SpanAttributes;
}

/** Ids, names and counts. Never commands, messages or file contents. */
export type SpanAttributes = Record<string, string | number | undefined>;

export interface Tracer {
  /** The W3C `traceparent` of the span in progress. */
  current(): string | undefined;
  /** Runs `work` in a span, which is marked as failed if it throws. */
  span<T>(name: string, options: SpanOptions, work: (note: (more: SpanAttributes) => void) => Promise<T>): Promise<T>;
  /** Sends the spans that are still buffered. */
  close(): Promise<void>;
}

/** What a service has until it is given a collector. */
export const untraced: Tracer = {
  current: () => undefined,
  span: (_name, _options, work) => work(() => {}),
  close: async () => {},
};
