export interface Usage {
  inputTokens: number;
  outputTokens: number;
  cachedInputTokens?: number;
}

/** What an event says, before it is stamped. */
export type RuntimeEventBody =
  | { kind: "status"; phase: "init"; model?: string }
  | { kind: "text-delta"; text: string; channel: "assistant" | "reasoning" }
  | { kind: "tool-call"; toolCallId: string; name: string; input: unknown; partial: boolean }
  | { kind: "tool-result"; toolCallId: string; name: string; output: string; isError: boolean }
  | { kind: "error"; code: string | null; message: string; fatal: boolean }
  | { kind: "cost"; usage: Usage; costUsd: number | null; model: string | null; estimated?: boolean }
  | {
      kind: "done";
      reason: "success" | "max_turns" | "aborted" | "error";
      summary: string;
      usage?: Usage;
      costUsd?: number;
    };

/** What a host is told. */
export type RuntimeEvent = { runId: string; sessionId: string | null; ts: number; seq: number } & RuntimeEventBody;

export interface StartOptions {
  agentId: string;
  /** The host's name for a conversation. Starting again with it continues that conversation. */
  sessionKey: string;
  message: string;
  model?: string | null;
  /** Background for the message, which the model is given ahead of it. */
  context?: string | null;
  /** Tools that the model is neither offered nor allowed to call. */
  childToolBlocklist?: readonly string[];
}

export interface RunHandle {
  adapterId: string;
  sessionKey: string;
  /** Null until the first event. */
  runId: string | null;
}

export interface Health {
  ok: boolean;
  message?: string;
}

export interface Capabilities {
  streaming: boolean;
  mcp: boolean;
  worktrees: boolean;
  resume: boolean;
  toolApproval: boolean;
  steerable: boolean;
  models: string[];
  contextWindowTokens: number;
  runtimeClass: "native";
  nativeHome: { scope: "per-identity"; persist: boolean };
  nativeSkills: "none";
  nativeMemory: "preserve";
  nativeChannels: "none";
  nativeScheduler: boolean;
}

/** How a host starts, follows and steers runs. */
export interface RuntimeAdapter {
  readonly id: string;
  readonly participantKind: "agent";
  readonly sessionCodec: {
    serialize(run: RunHandle): Promise<string>;
    restore(blob: string): Promise<RunHandle>;
  };
  capabilities(): Capabilities;
  /** Never rejects. */
  health(): Promise<Health>;
  /** `task` is the host's own record of the work, and is not read. */
  start(task: unknown, options: StartOptions): Promise<RunHandle>;
  /** Subscribes at once. The stream goes on past `done`; ending the iteration unsubscribes, and does not abort. */
  events(run: RunHandle): AsyncIterable<RuntimeEvent>;
  abort(run: RunHandle): Promise<void>;
  setModel(run: RunHandle, model: string): Promise<void>;
  writeContext(run: RunHandle, key: string, value: string): Promise<void>;
}
