import Anthropic from "@anthropic-ai/sdk";
import { type Block, type Message, newId } from "@belay/protocol";
import { parseArguments } from "../tool-call.ts";
import type { Endpoint, ModelAdapter, ModelReply, ModelRequest } from "./model.ts";

const MAX_OUTPUT_TOKENS = 16_000;

/** Anthropic's Messages API. With no arguments, it takes its key and endpoint from the SDK's usual variables. */
export class AnthropicAdapter implements ModelAdapter {
  readonly provider = "anthropic";
  private readonly client: Anthropic;

  constructor(endpoint: Endpoint = {}) {
    this.client = new Anthropic(endpoint);
  }

  async complete({ model, system, messages, tools, signal, onText }: ModelRequest): Promise<ModelReply> {
    const stream = this.client.messages.stream(
      {
        model,
        max_tokens: MAX_OUTPUT_TOKENS,
        system: system || undefined,
        messages: messages.map(toParam).filter(({ content }) => content.length > 0),
        tools: tools.map(({ name, description, inputSchema }) => ({
          name,
          description,
          input_schema: { ...inputSchema, type: "object" },
        })),
      },
      { signal },
    );
    stream.on("text", (text) => onText("assistant", text));
    const { content, stop_reason: stop, usage } = await stream.finalMessage();
    const [cachedInputTokens, cacheWriteTokens] = [
      usage.cache_read_input_tokens ?? 0,
      usage.cache_creation_input_tokens ?? 0,
    ];
    return {
      content: content.flatMap(toBlock),
      stopReason: stop === "max_tokens" ? "length" : "end",
      usage: {
        inputTokens: usage.input_tokens + cachedInputTokens + cacheWriteTokens,
        outputTokens: usage.output_tokens,
        cachedInputTokens,
        cacheWriteTokens,
      },
    };
  }
}

function toParam(message: Message): Anthropic.MessageParam {
  if (message.role === "user") return { role: "user", content: message.text };
  if (message.role === "tool")
    return {
      role: "user",
      content: [
        { type: "tool_result", tool_use_id: message.callId, content: message.output, is_error: message.isError },
      ],
    };
  const content = message.content.flatMap((block): Anthropic.ContentBlockParam[] => {
    if (block.type === "tool_call")
      return [{ type: "tool_use", id: block.callId, name: block.name, input: parseArguments(block.arguments) ?? {} }];
    return block.type === "text" && block.text.trim() ? [{ type: "text", text: block.text }] : [];
  });
  return { role: "assistant", content };
}

function toBlock(block: Anthropic.ContentBlock): Block[] {
  if (block.type === "text") return [{ type: "text", text: block.text }];
  if (block.type !== "tool_use") return [];
  return [
    {
      type: "tool_call",
      callId: newId("call"),
      providerCallId: block.id,
      name: block.name,
      arguments: JSON.stringify(block.input),
    },
  ];
}
