import { DeltaWriter, type Events } from "@belay/bus";
import { type AgentConfig, messageOf, newEvent, newId } from "@belay/protocol";
import { type ModelAdapter, ModelError } from "./models/model.ts";
import { costOf } from "./models/prices.ts";
import type { SessionLog } from "./session-log.ts";
import type { ToolSpec } from "./tools/tool.ts";

const CHARS_PER_TOKEN = 4;

export interface TurnOptions {
  events: Events;
  log: SessionLog;
  agent: AgentConfig;
  tools: ToolSpec[];
  adapterFor(provider: string): ModelAdapter;
  signal: AbortSignal;
}

/** One model call, stored whole before anything acts on it. Throws `ModelError` if the run cannot go on. */
export async function takeTurn({ events, log, agent, tools, adapterFor, signal }: TurnOptions): Promise<void> {
  const { messages, model: choice } = log.state;
  const adapter = adapterFor(choice?.provider ?? agent.primaryProvider);
  const turn = { turnId: newId("turn"), provider: adapter.provider, model: choice?.model ?? agent.primaryModel };
  const { turnId, provider, model } = turn;
  await log.append("turn.started", turn);

  const deltas = new DeltaWriter<"assistant" | "reasoning">(events, (channel, text) =>
    newEvent(log.origin, "text.delta", { turnId, channel, text }),
  );
  const request = { model, system: agent.systemPrompt, messages, tools, signal, onText: deltas.write.bind(deltas) };
  const reply = await adapter
    .complete(request)
    .catch((error: unknown) => new ModelError("provider_error", `${provider}: ${messageOf(error)}`));
  await deltas.flush();
  if (reply instanceof ModelError) {
    await log.append("turn.discarded", { turnId, reason: signal.aborted ? "aborted" : reply.message });
    if (signal.aborted) return;
    throw reply;
  }

  const tokensIn = (value: unknown): number => Math.ceil(JSON.stringify(value).length / CHARS_PER_TOKEN);
  const usage = reply.usage ?? { inputTokens: tokensIn(request), outputTokens: tokensIn(reply.content) };
  const costUsd = costOf(provider, model, usage);
  await log.append("cost.recorded", { agentId: agent.id, provider, model, usage, costUsd, estimated: !reply.usage });
  await log.append("turn.finished", { ...turn, content: reply.content, stopReason: reply.stopReason });
}
