import type { Events } from "@belay/bus";
import {
  type AgentConfig,
  DEFAULT_AGENT_CONFIG,
  DEFAULT_MAX_TURNS,
  hasCode,
  newId,
  type RunSummary,
  type Session,
  type Store,
} from "@belay/protocol";
import type { Inbox } from "./inbox.ts";
import { type ModelAdapter, ModelError } from "./models/model.ts";
import { nextStep } from "./next-step.ts";
import type { SessionLog } from "./session-log.ts";
import type { RunState } from "./state.ts";
import { callTool } from "./tool-call.ts";
import type { Tool, ToolSource } from "./tools/tool.ts";
import { takeTurn } from "./turn.ts";

export interface ActorParts {
  store: Store;
  events: Events;
  toolSources: ToolSource[];
  adapterFor(provider: string): ModelAdapter;
}

/** The one writer of a session's conversation, for as long as it holds the session's lease. */
export class SessionActor {
  private agent: AgentConfig = DEFAULT_AGENT_CONFIG;
  private tools: Tool[] | undefined;

  constructor(
    private readonly parts: ActorParts,
    private readonly session: Session,
    private readonly log: SessionLog,
    private readonly inbox: Inbox,
    /** Aborts when this replica must give the session up. */
    private readonly halted: AbortSignal,
  ) {}

  /** Works until the session is idle or waits for a person. */
  async work(): Promise<void> {
    const { log, inbox, session, halted } = this;
    await this.loadAgent();
    for (;;) {
      halted.throwIfAborted();
      const step = nextStep(log.state, inbox.unread, this.agent.maxTurns ?? DEFAULT_MAX_TURNS);
      const around = { session, agent: this.agent, aborted: inbox.abortSignal(), halted };
      switch (step.kind) {
        case "rest":
          return;
        case "start":
          await this.start();
          break;
        case "read":
          await log.append("inbox.read", step.reading);
          break;
        case "discard":
          await log.append("turn.discarded", { turnId: step.turnId, reason: "interrupted" });
          break;
        case "turn":
          await this.turn(step.run, AbortSignal.any([around.aborted, halted]));
          break;
        case "call":
          if ((await callTool(log, await this.loadTools(), step.run, step.call, around)) === "waiting") return;
          break;
        case "finish":
          await this.finish(step.run, step.reason);
          break;
      }
    }
  }

  private async start(): Promise<void> {
    await this.loadAgent();
    const { id: agentId, primaryProvider, primaryModel } = this.agent;
    const { provider = primaryProvider, model = primaryModel } = this.log.state.model ?? {};
    await this.log.append("run.started", { agentId, provider, model }, newId("run"));
  }

  private async turn(run: RunState, signal: AbortSignal): Promise<void> {
    try {
      if (this.session.agentId && this.agent.id !== this.session.agentId)
        throw new ModelError("not_found", `the session's agent ${this.session.agentId} has been deleted`);
      await takeTurn({ ...this.parts, log: this.log, agent: this.agent, tools: await this.loadTools(), signal });
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      await this.finish(run, "error", { code: error.code, message: error.message });
    }
  }

  private async finish(run: RunState, reason: RunSummary["reason"], error?: RunSummary["error"]): Promise<void> {
    const { summary, usage, costUsd, commits } = run;
    if (reason === "aborted") await this.parts.store.cancelApprovals({ sessionId: this.session.id, runId: run.id });
    await this.log.append("run.finished", { reason, summary, usage, costUsd, commits, error });
  }

  private async loadAgent(): Promise<void> {
    const { agentId } = this.session;
    this.tools = undefined;
    if (!agentId) return;
    this.agent = await this.parts.store.getAgent({ agentId }).catch((error: unknown) => {
      if (hasCode(error, "not_found")) return DEFAULT_AGENT_CONFIG;
      throw error;
    });
  }

  private async loadTools(): Promise<Tool[]> {
    this.tools ??= (await Promise.all(this.parts.toolSources.map((source) => source(this.session, this.agent))))
      .flat()
      .filter((tool) => !this.session.blockedTools.includes(tool.name));
    return this.tools;
  }
}
