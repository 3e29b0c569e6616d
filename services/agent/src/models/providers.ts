import type { Environment } from "@belay/bus";
import { envVarForProvider, KNOWN_PROVIDERS, type KnownProvider } from "@belay/protocol";
import { AnthropicAdapter } from "./anthropic.ts";
import { ChatCompletionsAdapter } from "./chat-completions.ts";
import { type ModelAdapter, ModelError } from "./model.ts";

const ENDPOINTS: Record<KnownProvider, string> = {
  anthropic: "https://api.anthropic.com",
  openai: "https://api.openai.com/v1",
  openrouter: "https://openrouter.ai/api/v1",
  ollama: "http://localhost:11434/v1",
  google: "https://generativelanguage.googleapis.com/v1beta/openai",
  xai: "https://api.x.ai/v1",
  groq: "https://api.groq.com/openai/v1",
  mistral: "https://api.mistral.ai/v1",
  together: "https://api.together.xyz/v1",
  cerebras: "https://api.cerebras.ai/v1",
  moonshot: "https://api.moonshot.ai/v1",
};

export function adapterFor(provider: string, environment: Environment): ModelAdapter {
  const known = KNOWN_PROVIDERS.find((id) => id === provider);
  if (!known)
    throw new ModelError(
      "unknown_provider",
      `there is no provider ${provider}; use one of ${KNOWN_PROVIDERS.join(", ")}`,
    );
  const variable = envVarForProvider(provider);
  const apiKey = variable ? environment[variable] : undefined;
  if (variable && !apiKey)
    throw new ModelError("auth", `${provider} needs a key; set ${variable} where the agent service runs`);
  const endpoint = { apiKey, baseURL: environment[`${provider.toUpperCase()}_BASE_URL`] ?? ENDPOINTS[known] };
  return provider === "anthropic" ? new AnthropicAdapter(endpoint) : new ChatCompletionsAdapter(provider, endpoint);
}

export function providersWithKeys(environment: Environment): string[] {
  return KNOWN_PROVIDERS.filter((provider) => environment[envVarForProvider(provider) ?? ""]);
}
