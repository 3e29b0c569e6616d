import { z } from "zod";
import { Id } from "./values.ts";

const Tokens = z.number().int().nonnegative();

/** `inputTokens` is the whole prompt, cached or not, and `outputTokens` includes reasoning. */
export const Usage = z.object({
  inputTokens: Tokens,
  outputTokens: Tokens,
  cachedInputTokens: Tokens.optional(),
  cacheWriteTokens: Tokens.optional(),
});
export type Usage = z.infer<typeof Usage>;

/** Data that a provider needs back unchanged, such as a signature. It is never sent to another provider. */
const Opaque = z.unknown().optional();

export const ToolCall = z.object({
  type: z.literal("tool_call"),
  /** Belay's own id. Providers reuse theirs, so nothing is keyed on `providerCallId`. */
  callId: Id,
  providerCallId: z.string(),
  name: z.string(),
  /** Exactly as the model wrote them, which may not be JSON. */
  arguments: z.string(),
  opaque: Opaque,
});
export type ToolCall = z.infer<typeof ToolCall>;

export const Block = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), text: z.string(), opaque: Opaque }),
  z.object({ type: z.literal("reasoning"), text: z.string(), opaque: Opaque }),
  ToolCall,
]);
export type Block = z.infer<typeof Block>;

export const Message = z.discriminatedUnion("role", [
  z.object({
    role: z.literal("user"),
    /** Set when the words are teammates' and not the user's. */
    from: z.literal("team").optional(),
    text: z.string(),
  }),
  z.object({ role: z.literal("assistant"), provider: z.string(), model: z.string(), content: z.array(Block) }),
  z.object({ role: z.literal("tool"), callId: Id, name: z.string(), output: z.string(), isError: z.boolean() }),
]);
export type Message = z.infer<typeof Message>;

export function textOf(content: Block[]): string {
  return content.map((block) => (block.type === "text" ? block.text : "")).join("");
}
