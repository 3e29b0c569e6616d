import type { Usage } from "@belay/protocol";
import { calcPrice } from "@pydantic/genai-prices";

/** Null for a model that the price table does not have. */
export function costOf(provider: string, model: string, usage: Usage): number | null {
  const tokens = {
    input_tokens: usage.inputTokens,
    output_tokens: usage.outputTokens,
    cache_read_tokens: usage.cachedInputTokens,
    cache_write_tokens: usage.cacheWriteTokens,
  };
  return calcPrice(tokens, model, { providerId: provider })?.total_price ?? null;
}
