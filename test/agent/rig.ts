import { afterEach, beforeAll, beforeEach, expect } from "vitest";
import { startModel } from "../support/scripted-model.ts";
import { useStack } from "../support/stack.ts";

/** The window of the models named `small`. */
export const WINDOW = 12_000;

/** It lasts as long as the process. */
export const model = await startModel();

export const stack = {} as ReturnType<typeof useStack>;

const environment = () => ({
  ...model.environment,
  BELAY_MODEL_ATTEMPTS: "3",
  BELAY_MODEL_BACKOFF_MS: "1",
  TOGETHER_API_KEY: " together-key\r\n",
  TENANT_KEY: "a-tenant's-key",
  LAB_KEY: "the-lab's-key",
  BELAY_KEY_VARIABLES: "TENANT_KEY, UNSET_KEY",
  BELAY_PROVIDERS: `\uFEFF${JSON.stringify({
    lab: { baseUrl: `${model.url}/lab`, envVar: "LAB_KEY" },
    proxy: { baseUrl: `${model.url}/proxy`, like: "anthropic" },
    keyless: { baseUrl: `${model.url}/keyless`, envVar: "UNSET_KEY" },
  })}\r\n`,
  BELAY_MODELS: JSON.stringify({
    "ollama/metered": { price: { input: 0, output: 1000 } },
    "openai/*": { price: { input: 10, output: 100, cacheRead: 1 } },
    "anthropic/small": { contextTokens: WINDOW },
    "mistral/small": { contextTokens: WINDOW },
  }),
});

/** Gives the tests of a file `stack`, whose every provider is `model`. */
export function useRig() {
  const started = useStack(environment);
  beforeAll(() => void Object.assign(stack, started));
  beforeEach(() => void Object.assign(model, { calls: [], rejections: [] }));
  // A test that means to be refused must take the rejection off the list.
  afterEach(() => expect(model.rejections).toEqual([]));
}

/** A session of a new agent in a new workspace, with a model that follows `script`. */
export async function open(script, agent = {}, { workspace = {}, ...options } = {}) {
  model.script = script;
  const { id: agentId } = await stack.admin.agents.create(agent);
  return stack.session(await stack.workspace(workspace), { agentId, ...options });
}
