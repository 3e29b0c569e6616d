import type { StartOptions, Usage } from "./runtime.ts";

/** What a driver reports. */
export type NativeEvent =
  | { type: "init"; sessionId: string; model?: string }
  | { type: "text"; text: string; channel?: "assistant" | "reasoning" }
  | { type: "tool-call"; id: string; name: string; input: unknown }
  | { type: "tool-result"; id: string; name: string; output: string; isError?: boolean }
  /** The run goes on. A refusal has the code `policy_denied`. */
  | { type: "error"; code: string | null; message: string; fatal: boolean }
  /** The tokens and the cost of one response alone. */
  | { type: "turn"; usage: Usage; costUsd: number | null; model: string | null; estimated?: boolean }
  | NativeResult;

export interface NativeResult {
  type: "result";
  ok: boolean;
  summary: string;
  sessionId?: string;
  /** The last turn's input tokens, which are the size of the live context, and the whole run's output tokens. */
  usage?: Usage;
  /** The whole run's. */
  costUsd?: number | null;
  aborted?: boolean;
  maxTurns?: boolean;
  errorMessage?: string;
  errorCode?: string | null;
}

/** One run's link to whatever runs it. */
export interface NativeDriver {
  start(): Promise<void>;
  /** Returns the function that unsubscribes. Events from before the first subscriber are kept for it. */
  onEvent(handler: (event: NativeEvent) => void): () => void;
  abort(): Promise<void>;
  /** Holds from the next turn. */
  setModel(model: string): Promise<void>;
  /** The key `.clawboo/signal` steers the run with a message. Any other key is the path of a file to write. */
  writeContext(key: string, value: string): Promise<void>;
}

export type NativeDriverFactory = (options: StartOptions) => NativeDriver;
