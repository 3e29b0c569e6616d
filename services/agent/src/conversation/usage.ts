import type { EventData, Usage } from "@belay/protocol";
import type { Catalogue } from "../models/catalogue.ts";
import type { ModelReply, PartialReply } from "../models/model.ts";
import { tokensWritten } from "./context.ts";
import type { SessionLog } from "./session-log.ts";

/** Appends the one `cost.recorded` of a call, from as much of its reply as arrived. */
export async function recordCost(
  log: SessionLog,
  models: Catalogue,
  { turnId, provider, model, promptTokens = 0 }: EventData<"turn.started">,
  reply: ModelReply | PartialReply,
): Promise<void> {
  const { usage, estimated } = usageOf(reply, promptTokens);
  const costUsd = models.termsOf(provider, model).costOf(usage);
  const agentId = log.state.run?.agentId ?? "";
  await log.append("cost.recorded", { turnId, agentId, provider, model, usage, costUsd, estimated });
}

/** What the provider counted, with an estimate for what it did not, and with nothing that cannot be true. */
function usageOf(reply: ModelReply | PartialReply, promptTokens: number): { usage: Usage; estimated: boolean } {
  const count = (key: keyof Usage): number => {
    const value = Math.round(Number(reply.usage?.[key]));
    return Number.isSafeInteger(value) && value > 0 ? value : 0;
  };
  const written = tokensWritten(reply.content);
  const isWhole = "stopReason" in reply && (count("outputTokens") > 0 || written === 0);
  const inputTokens = count("inputTokens") || promptTokens;
  const outputTokens = isWhole ? count("outputTokens") : Math.max(count("outputTokens"), written);
  const cachedInputTokens = Math.min(count("cachedInputTokens"), inputTokens);
  const cacheWriteTokens = Math.min(count("cacheWriteTokens"), inputTokens - cachedInputTokens);
  return {
    usage: { inputTokens, outputTokens, cachedInputTokens, cacheWriteTokens },
    estimated: !isWhole || count("inputTokens") === 0,
  };
}
