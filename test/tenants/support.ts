import { newId } from "@belay/protocol";
import { afterAll } from "vitest";
import { startModel } from "../support/scripted-model.ts";
import { conveniences, useStack } from "../support/stack.ts";

/** A dollar for a thousand tokens written, and nothing for those read. */
const PRICES = { "anthropic/*": { price: { input: 0, output: 1000, cacheRead: 0, cacheWrite: 0 } } };

export async function useTenants(environment = {}) {
  const model = await startModel(() => ({ text: "Done." }));
  afterAll(() => model.close());
  const stack = useStack(() => ({ ...model.environment, BELAY_MODELS: JSON.stringify(PRICES), ...environment }));

  /** A new tenant with one workspace. Its shorthands act as the tenant's own admin. */
  async function tenant(limits = {}, workspace = {}) {
    const id = newId("tenant");
    await stack.admin.tenants.put(id, limits);
    const { token } = await stack.admin.tokens.create({ tenantId: id });
    const own = conveniences(stack.url, token);
    const workspaceId = await stack.workspace({ tenantId: id, ...workspace });
    const open = (options = {}) => own.session(workspaceId, options);
    return { ...own, id, token, workspaceId, open, get: () => own.admin.tenants.get(id) };
  }

  /** Holds each model call until it is answered. A call is named by its last message. */
  function holdCalls() {
    const held = [];
    model.script = (call) => new Promise((answer) => held.push({ text: call.messages.at(-1).text, answer }));
    return held;
  }

  return { model, stack, tenant, holdCalls };
}

export const refusal = (promise) =>
  promise.then(
    () => "accepted",
    ({ code }) => code,
  );

export const endOf = async (run) => (await run).at(-1).data;
