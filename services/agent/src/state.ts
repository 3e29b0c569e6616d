import {
  type BelayEvent,
  type Message,
  type ModelChoice,
  messagesOf,
  type ToolCall,
  textOf,
  type Usage,
} from "@belay/protocol";

export interface RunState {
  id: string;
  turns: number;
  usage: Usage;
  /** Null once any call was unpriced. */
  costUsd: number | null;
  commits: string[];
  summary: string;
  /** A model call that began and has not ended. */
  openTurn?: string;
  /** The last turn's calls that have no result yet. */
  pending: ToolCall[];
  /** The pending call that has been announced, and so may already have had its effect. */
  called?: string;
  /** The last turn hit the output limit, so its calls may be cut short. */
  cutShort: boolean;
  /** The model has something to answer. */
  owesReply: boolean;
  aborted: boolean;
}

/** All that the agent knows of a session: the fold of its `run` channel. */
export interface SessionState {
  /** The last event folded, which is the fence for the next append. */
  cursor: number;
  inboxCursor: number;
  /** The relay can repeat an event, under a new cursor. */
  readEventIds: Set<string>;
  messages: Message[];
  model?: ModelChoice;
  run?: RunState;
}

export function emptyState(): SessionState {
  return { cursor: 0, inboxCursor: 0, readEventIds: new Set(), messages: [] };
}

/** Folds one more event into `state`, in place, so that a step costs the same at any length of history. */
export function fold(state: SessionState, event: BelayEvent): void {
  state.cursor = event.cursor;
  state.messages.push(...messagesOf(event));
  if (event.type === "inbox.read") {
    state.inboxCursor = event.data.cursor;
    state.model = event.data.model ?? state.model;
    for (const id of event.data.eventIds) state.readEventIds.add(id);
  }
  if (event.type === "run.started") state.run = newRun(event.runId ?? event.id);
  else if (event.type === "run.finished") state.run = undefined;
  else if (state.run) foldRun(state.run, event);
}

function newRun(id: string): RunState {
  const usage = { inputTokens: 0, outputTokens: 0 };
  return {
    id,
    turns: 0,
    usage,
    costUsd: 0,
    commits: [],
    summary: "",
    pending: [],
    cutShort: false,
    owesReply: false,
    aborted: false,
  };
}

function foldRun(run: RunState, { type, data }: BelayEvent): void {
  switch (type) {
    case "inbox.read":
      run.owesReply ||= data.lastMessageId !== undefined;
      run.aborted ||= data.abort;
      break;
    case "turn.started":
      run.openTurn = data.turnId;
      break;
    case "turn.discarded":
      run.openTurn = undefined;
      break;
    case "turn.finished":
      run.openTurn = undefined;
      run.turns++;
      run.summary = textOf(data.content) || run.summary;
      run.pending = data.content.filter((block) => block.type === "tool_call");
      run.cutShort = data.stopReason === "length";
      run.owesReply = run.pending.length > 0 || data.stopReason === "pause";
      break;
    case "cost.recorded":
      run.usage = addUsage(run.usage, data.usage);
      run.costUsd = run.costUsd === null || data.costUsd === null ? null : run.costUsd + data.costUsd;
      break;
    case "tool.called":
      run.called = data.callId;
      break;
    case "tool.finished":
      run.pending = run.pending.filter((call) => call.callId !== data.callId);
      if (data.commit) run.commits.push(data.commit);
      break;
  }
}

function addUsage(a: Usage, b: Usage): Usage {
  return {
    inputTokens: a.inputTokens + b.inputTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    cachedInputTokens: (a.cachedInputTokens ?? 0) + (b.cachedInputTokens ?? 0),
    cacheWriteTokens: (a.cacheWriteTokens ?? 0) + (b.cacheWriteTokens ?? 0),
  };
}
