import { KNOWN_PROVIDERS, type Usage } from "@belay/protocol";
import { calcPrice, type PriceCalculationResult } from "@pydantic/genai-prices";
import type { ModelFacts } from "./settings.ts";

const ASSUMED_CONTEXT_TOKENS = 128_000;

export interface ModelTerms {
  contextTokens: number;
  maxOutputTokens?: number;
  /** Null for a model with no price. */
  costOf(usage: Usage): number | null;
}

/** What the operator says of a model, or else what the price table does. */
export function termsOf(provider: string, model: string, overrides: Record<string, ModelFacts>): ModelTerms {
  const { price, contextTokens, maxOutputTokens } = {
    ...overrides[`${provider}/*`],
    ...overrides[`${provider}/${model}`],
  };
  // The table matches ids loosely, and would give a provider named `my-openai` the prices of OpenAI.
  const isListed = KNOWN_PROVIDERS.some((id) => id === provider);
  const lookUp = (tokens: Record<string, number>): PriceCalculationResult =>
    isListed ? calcPrice(tokens, model, { providerId: provider }) : null;
  return {
    contextTokens: contextTokens ?? lookUp({})?.model.context_window ?? ASSUMED_CONTEXT_TOKENS,
    maxOutputTokens,
    costOf({ inputTokens, outputTokens, cachedInputTokens = 0, cacheWriteTokens = 0 }) {
      if (!price) {
        const cache = { cache_read_tokens: cachedInputTokens, cache_write_tokens: cacheWriteTokens };
        return lookUp({ input_tokens: inputTokens, output_tokens: outputTokens, ...cache })?.total_price ?? null;
      }
      const { input, output, cacheRead = input, cacheWrite = input } = price;
      const uncached = inputTokens - cachedInputTokens - cacheWriteTokens;
      return (
        (uncached * input + cachedInputTokens * cacheRead + cacheWriteTokens * cacheWrite + outputTokens * output) / 1e6
      );
    },
  };
}
