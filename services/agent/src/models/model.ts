import type { Block, EventData, Message, Usage } from "@belay/protocol";
import type { ToolSpec } from "../tools/tool.ts";

export interface ModelRequest {
  model: string;
  system: string;
  messages: Message[];
  tools: ToolSpec[];
  signal: AbortSignal;
  onText(channel: "assistant" | "reasoning", text: string): void;
}

export interface ModelReply {
  content: Block[];
  stopReason: EventData<"turn.finished">["stopReason"];
  usage: Usage | undefined;
}

/** One provider's wire format. */
export interface ModelAdapter {
  readonly provider: string;
  complete(request: ModelRequest): Promise<ModelReply>;
}

export interface Endpoint {
  apiKey?: string;
  baseURL?: string;
}

/** Why a run could not get its turn from a model. The code ends up in `run.finished`. */
export class ModelError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}
