import { afterAll } from "vitest";
import { startModel } from "../support/scripted-model.ts";
import { useStack } from "../support/stack.ts";

/** A stack whose agents each follow a script of their own, so that they can run side by side. */
export function useTeam(environment = async () => ({})) {
  const scripts = new Map();
  let model: Awaited<ReturnType<typeof startModel>>;
  const stack = useStack(async () => {
    model = await startModel((call) => scripts.get(/script \d+\./.exec(call.system)[0])(call));
    return { ...model.environment, ...(await environment()) };
  });
  afterAll(() => model.close());

  /**
   * `script` is a generator that yields each model turn, and is given the text of that turn's last tool result.
   * The model says "Done." once it has returned. `prompts` are the model's calls so far.
   */
  async function agent(config, script) {
    const systemPrompt = `Follow script ${scripts.size}.`;
    const prompts = [];
    const turns = script(prompts);
    scripts.set(systemPrompt.slice("Follow ".length), async (call) => {
      prompts.push(call);
      const { value } = await turns.next(call.messages.findLast(({ role }) => role === "tool")?.text);
      return value ?? { text: "Done." };
    });
    const { id } = await stack.admin.agents.create({ maxTurns: 50, ...config, systemPrompt });
    return { id, prompts };
  }

  async function session(workspaceId, config, script, options = {}) {
    const { id: agentId, prompts } = await agent(config, script);
    return { ...(await stack.session(workspaceId, { agentId, ...options })), prompts };
  }

  /** Has a new agent make these calls, one a turn, and resolves to their results. */
  async function results(workspaceId, config, turns, options = {}) {
    const opened = await session(workspaceId, config, playing(...turns), options);
    const events = await opened.run("Go.");
    if (events.at(-1).data.reason !== "success") throw new Error(JSON.stringify(events.at(-1).data));
    return events.filter(({ type }) => type === "tool.finished").map(({ data }) => data);
  }

  return { stack, agent, session, results };
}

export function call(name, input = {}) {
  return { calls: [{ name, input }] };
}

export function playing(...turns) {
  return function* () {
    for (const turn of turns) yield turn;
  };
}

/** A point in a script that the test can wait for, and that waits for the test. */
export function gate() {
  const [reached, opened] = [deferred(), deferred()];
  return {
    reached: reached.promise,
    open: opened.resolve,
    pass() {
      reached.resolve();
      return opened.promise;
    },
  };
}

function deferred() {
  let resolve: () => void;
  const promise = new Promise<void>((done) => (resolve = done));
  return { promise, resolve };
}
