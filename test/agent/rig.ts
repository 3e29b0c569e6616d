import { afterAll, afterEach, beforeEach, expect } from "vitest";
import { startModel } from "../support/scripted-model.ts";
import { useStack } from "../support/stack.ts";

/** One stack and one scripted model for a file. A test fails if the model refused any request that it does not own up to. */
export async function useRig(settings = (_model) => ({})) {
  const model = await startModel();
  const stack = useStack(() => ({ ...model.environment, BELAY_MODEL_BACKOFF_MS: "1", ...settings(model) }));
  beforeEach(() => void Object.assign(model, { calls: [], rejections: [] }));
  afterEach(() => expect(model.rejections).toEqual([]));
  afterAll(() => model.close());

  /** A session of a new agent in a new workspace, with a model that follows `script`. */
  async function open(script, agent = {}, { workspace = {}, ...options } = {}) {
    model.script = script;
    const { id: agentId } = await stack.admin.agents.create(agent);
    return stack.session(await stack.workspace(workspace), { agentId, ...options });
  }
  return { model, stack, open };
}

export function dataOf(events, wanted) {
  return events.filter(({ type }) => type === wanted).map(({ data }) => data);
}

export function endOf(events) {
  return dataOf(events, "run.finished").at(-1);
}

export function using(primaryProvider, primaryModel, more = {}) {
  return { primaryProvider, primaryModel, ...more };
}

/** A script that gives these answers to successive requests, whatever their history, and then repeats the last. */
export function inOrder(...answers) {
  let next = 0;
  return () => answers[Math.min(next++, answers.length - 1)];
}

/** An answer that waits until the test lets it go. */
export function gate(answer) {
  let release = () => {};
  const held = new Promise((resolve) => (release = () => resolve(answer)));
  return { held, release };
}
