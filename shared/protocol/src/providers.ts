import { z } from "zod";

/** The model providers that Belay knows, in the order in which it looks for a key. */
export const KNOWN_PROVIDERS = [
  "anthropic",
  "openai",
  "openrouter",
  "ollama",
  "google",
  "xai",
  "groq",
  "mistral",
  "together",
  "cerebras",
  "moonshot",
] as const;
export type KnownProvider = (typeof KNOWN_PROVIDERS)[number];

const keyVariables: ReadonlyMap<string, string> = new Map<KnownProvider, string>([
  ["anthropic", "ANTHROPIC_API_KEY"],
  ["openai", "OPENAI_API_KEY"],
  ["openrouter", "OPENROUTER_API_KEY"],
  ["google", "GEMINI_API_KEY"],
  ["xai", "XAI_API_KEY"],
  ["groq", "GROQ_API_KEY"],
  ["mistral", "MISTRAL_API_KEY"],
  ["together", "TOGETHER_API_KEY"],
  ["cerebras", "CEREBRAS_API_KEY"],
  ["moonshot", "MOONSHOT_API_KEY"],
]);

export const NATIVE_PROVIDER_ENV_VARS: readonly string[] = [...keyVariables.values()];

/** The variable that holds a provider's key. Null for ollama, which needs none, and for unknown ids. */
export function envVarForProvider(provider: string): string | null {
  return keyVariables.get(provider) ?? null;
}

/** `hasKey` is also true of a provider that needs none. */
export const Provider = z.object({ id: z.string(), envVar: z.string().nullable(), hasKey: z.boolean() });
export type Provider = z.infer<typeof Provider>;

/** What an agent replica announces of itself. */
export const ModelAccess = z.object({
  /** Those that have a key. */
  providers: z.array(z.string()),
  catalogue: z.array(Provider),
  /** The variables that an agent's `envVar` may name. */
  keyVariables: z.array(z.string()),
});
export type ModelAccess = z.infer<typeof ModelAccess>;

/** The key itself is a likely mistake here, so the value is not repeated. */
export const ENV_VAR_RULE =
  "must name a provider's usual variable, such as ANTHROPIC_API_KEY, or one that is listed in the agent service's BELAY_KEY_VARIABLES";
