import { type Message, newId, type ToolCall, textOf } from "@belay/protocol";
import OpenAI from "openai";
import type { Endpoint, ModelAdapter, ModelReply, ModelRequest } from "./model.ts";

/** The Chat Completions format, which most providers speak. */
export class ChatCompletionsAdapter implements ModelAdapter {
  private readonly client: OpenAI;

  constructor(
    readonly provider: string,
    { apiKey = "none", baseURL }: Endpoint,
  ) {
    this.client = new OpenAI({ apiKey, baseURL });
  }

  async complete({ model, system, messages, tools, signal, onText }: ModelRequest): Promise<ModelReply> {
    const stream = await this.client.chat.completions.create(
      {
        model,
        stream: true,
        stream_options: { include_usage: true },
        messages: [{ role: "system", content: system }, ...messages.map(toParam)],
        tools: tools.map(({ name, description, inputSchema }) => ({
          type: "function",
          function: { name, description, parameters: inputSchema },
        })),
      },
      { signal },
    );
    const reply: ModelReply = { content: [], stopReason: "end", usage: undefined };
    const calls: ToolCall[] = [];
    let text = "";
    for await (const { choices, usage } of stream) {
      if (usage) reply.usage = { inputTokens: usage.prompt_tokens, outputTokens: usage.completion_tokens };
      if (choices[0]?.finish_reason === "length") reply.stopReason = "length";
      const { content, tool_calls: pieces = [] } = choices[0]?.delta ?? {};
      text += content ?? "";
      onText("assistant", content ?? "");
      for (const { id, function: piece } of pieces) {
        if (id)
          calls.push({
            type: "tool_call",
            callId: newId("call"),
            providerCallId: id,
            name: piece?.name ?? "",
            arguments: "",
          });
        const call = calls.at(-1);
        if (call) call.arguments += piece?.arguments ?? "";
      }
    }
    signal.throwIfAborted();
    return { ...reply, content: [...(text ? [{ type: "text", text } as const] : []), ...calls] };
  }
}

function toParam(message: Message): OpenAI.ChatCompletionMessageParam {
  if (message.role === "user") return { role: "user", content: message.text };
  if (message.role === "tool") return { role: "tool", tool_call_id: message.callId, content: message.output };
  const calls = message.content
    .filter((block) => block.type === "tool_call")
    .map(({ callId, name, arguments: json }) => ({
      id: callId,
      type: "function" as const,
      function: { name, arguments: json },
    }));
  return { role: "assistant", content: textOf(message.content), tool_calls: calls.length > 0 ? calls : undefined };
}
