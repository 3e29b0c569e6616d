import {
  type AgentPatch,
  envVarForProvider,
  KNOWN_PROVIDERS,
  type KnownProvider,
  NATIVE_PROVIDER_ENV_VARS,
} from "@belay/protocol";

/** What `belay run` uses when only the provider is known. */
const DEFAULT_MODELS: Partial<Record<KnownProvider, string>> = {
  anthropic: "claude-haiku-4-5",
  openai: "gpt-5-mini",
  openrouter: "anthropic/claude-haiku-4.5",
  google: "gemini-2.5-flash",
  xai: "grok-4",
  groq: "openai/gpt-oss-120b",
  mistral: "mistral-medium-latest",
  together: "openai/gpt-oss-120b",
  cerebras: "gpt-oss-120b",
  moonshot: "kimi-k2-0905-preview",
};

export function providersWithKeys(environment: NodeJS.ProcessEnv): string[] {
  return KNOWN_PROVIDERS.filter((provider) => environment[envVarForProvider(provider) ?? ""]?.trim());
}

/** `ready` lists the providers that have a key, and `where` says where a missing one should be set. */
export function chooseModel(wanted: string | undefined, ready: string[], where: string): AgentPatch {
  if (wanted) {
    const [, primaryProvider = "", primaryModel] = /^([^/]+)\/(.+)$/.exec(wanted.trim()) ?? [];
    if (!primaryModel) throw new Error("--model must be provider/id, such as anthropic/claude-haiku-4-5");
    const variable = envVarForProvider(primaryProvider);
    if (variable && !ready.includes(primaryProvider))
      throw new Error(`${primaryProvider} needs a key; set ${variable} ${where}`);
    return { primaryProvider, primaryModel };
  }
  const primaryProvider = KNOWN_PROVIDERS.find((provider) => ready.includes(provider) && DEFAULT_MODELS[provider]);
  if (primaryProvider) return { primaryProvider, primaryModel: DEFAULT_MODELS[primaryProvider] };
  throw new Error(
    `no model provider has a key; set one of ${NATIVE_PROVIDER_ENV_VARS.join(", ")} ${where}. \`belay demo\` needs none`,
  );
}
