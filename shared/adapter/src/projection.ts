import type { BelayEvent, EventData, Usage as StoredUsage } from "@belay/protocol";
import type { NativeEvent, NativeResult } from "./native.ts";
import type { Usage } from "./runtime.ts";

interface Turn {
  id: string;
  compaction: boolean;
  streamed: { assistant: string; reasoning: string };
}

/** A session's events as NativeEvents, for the runs that read one driver's messages, from that reading to their end. */
export class Projection {
  private readonly unread = new Set<string>();
  private inRun = false;
  private model: string | undefined;
  private turn: Turn | undefined;
  private context: Usage | undefined;
  /** A cost can be logged before the last of its text, so it is held until its turn has ended. */
  private readonly costs: NativeEvent[] = [];

  constructor(private readonly sessionId: string) {}

  /** No run that concerns this driver is under way or yet to come. */
  get settled(): boolean {
    return !this.inRun && this.unread.size === 0;
  }

  expect(messageId: string): void {
    this.unread.add(messageId);
  }

  project(event: BelayEvent): NativeEvent[] {
    if (event.type === "run.started") this.model = event.data.model;
    if (event.type === "inbox.read") return this.read(event.data);
    return this.inRun ? this.during(event) : [];
  }

  /** Gives up on every run, as a failed result. */
  fail(errorCode: string, errorMessage: string): NativeResult {
    this.inRun = false;
    this.unread.clear();
    return { type: "result", ok: false, summary: "", sessionId: this.sessionId, errorCode, errorMessage };
  }

  private read({ messages, model }: EventData<"inbox.read">): NativeEvent[] {
    this.model = model?.model ?? this.model;
    const ours = messages.filter(({ messageId }) => messageId && this.unread.delete(messageId));
    if (this.inRun || ours.length === 0) return [];
    this.inRun = true;
    this.context = undefined;
    return [{ type: "init", sessionId: this.sessionId, model: this.model }];
  }

  private during({ type, data }: BelayEvent): NativeEvent[] {
    switch (type) {
      case "turn.started":
        this.turn = {
          id: data.turnId,
          compaction: data.purpose === "compaction",
          streamed: { assistant: "", reasoning: "" },
        };
        return [];
      case "text.delta":
        if (this.turn?.id !== data.turnId || !Object.hasOwn(this.turn.streamed, data.channel)) return [];
        this.turn.streamed[data.channel] += data.text;
        return [{ type: "text", text: data.text, channel: data.channel }];
      case "turn.finished":
        return [...this.unstreamed(data), ...this.costs.splice(0)];
      case "context.compacted":
        return this.costs.splice(0);
      case "turn.discarded": {
        this.turn = undefined;
        if (data.reason === "aborted" || data.recovery === "give_up") return this.costs.splice(0);
        const message = `${data.reason}; the text of that turn is void, and the model is called again`;
        return [...this.costs.splice(0), { type: "error", code: "turn_discarded", message, fatal: false }];
      }
      case "cost.recorded": {
        const { costUsd, model, estimated } = data;
        const usage = usageOf(data.usage);
        if (!this.turn?.compaction) this.context = usage;
        this.costs.push({ type: "turn", usage, costUsd, model, estimated });
        return [];
      }
      case "tool.called":
        return [{ type: "tool-call", id: data.callId, name: data.name, input: data.input }];
      case "tool.finished": {
        const { callId: id, name, output, isError } = data;
        const result: NativeEvent = { type: "tool-result", id, name, output, isError };
        return data.refused
          ? [result, { type: "error", code: "policy_denied", message: output, fatal: false }]
          : [result];
      }
      case "run.finished":
        this.inRun = false;
        return [...this.costs.splice(0), this.resultOf(data)];
      default:
        return [];
    }
  }

  /** Deltas are not archived, and are dropped when the log is nearly full. What they missed comes from the whole turn. */
  private unstreamed({ content }: EventData<"turn.finished">): NativeEvent[] {
    const streamed = this.turn?.streamed;
    this.turn = undefined;
    return (["reasoning", "assistant"] as const).flatMap((channel) => {
      const kind = channel === "assistant" ? "text" : "reasoning";
      const whole = content.map((block) => (block.type === kind ? block.text : "")).join("");
      const seen = streamed?.[channel] ?? "";
      const text = whole.startsWith(seen) ? whole.slice(seen.length) : "";
      return text ? [{ type: "text", text, channel }] : [];
    });
  }

  private resultOf({ reason, summary, usage, costUsd, error }: EventData<"run.finished">): NativeResult {
    const result: NativeResult = {
      type: "result",
      ok: reason === "success",
      summary,
      sessionId: this.sessionId,
      usage: { inputTokens: 0, ...this.context, outputTokens: usage.outputTokens },
      costUsd,
    };
    switch (reason) {
      case "aborted":
        return { ...result, aborted: true };
      case "max_turns":
        return { ...result, maxTurns: true };
      case "budget":
        return { ...result, errorCode: "budget_exceeded", errorMessage: error?.message ?? "the budget is spent" };
      default:
        if (error) return { ...result, errorCode: error.code, errorMessage: error.message };
        return result.ok ? result : { ...result, errorMessage: `the run ended: ${reason}` };
    }
  }
}

function usageOf({ inputTokens, outputTokens, cachedInputTokens }: StoredUsage): Usage {
  return { inputTokens, outputTokens, ...(cachedInputTokens && { cachedInputTokens }) };
}
