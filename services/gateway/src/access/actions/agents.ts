import {
  type AgentConfig,
  type AgentPatch,
  BelayError,
  ENV_VAR_RULE,
  ModelAccess,
  NATIVE_PROVIDER_ENV_VARS,
  type Page,
  type Provider,
} from "@belay/protocol";
import type { RequestOf, Scope } from "../scope.ts";

export async function listProviders(scope: Scope): Promise<Page<Provider>> {
  return { data: (await modelAccess(scope)).catalogue, next: null };
}

export async function createAgent(scope: Scope, patch: AgentPatch): Promise<AgentConfig> {
  await checkKeyVariable(scope, patch);
  return scope.store.createAgent(patch);
}

export async function updateAgent(scope: Scope, request: RequestOf<"updateAgent">): Promise<AgentConfig> {
  await checkKeyVariable(scope, request.patch);
  return scope.store.updateAgent(request);
}

/** Only the agent service has the operator's keys and settings. */
async function modelAccess({ roster }: Scope): Promise<ModelAccess> {
  const [access] = (await roster.instances("agent")).flatMap(
    ({ details }) => ModelAccess.safeParse(details).data ?? [],
  );
  if (!access) throw new BelayError("unavailable", "the agent service does not answer; check that it is running");
  return access;
}

async function checkKeyVariable(scope: Scope, { envVar }: { envVar?: string }): Promise<void> {
  if (envVar && !NATIVE_PROVIDER_ENV_VARS.includes(envVar) && !(await modelAccess(scope)).keyVariables.includes(envVar))
    throw new BelayError("invalid_request", `envVar: ${ENV_VAR_RULE}`);
}
