import { z } from "zod";
import { operation, repeatable } from "./operation.ts";
import { Name, Nothing, PageRequest, pageOf } from "./values.ts";

const NonEmpty = z.string().min(1);

const AgentTools = z.object({
  memory: z.boolean(),
  tools: z.boolean(),
  teamchat: z.boolean(),
  tasks: z.union([z.boolean(), z.literal("read")]),
  custom: z.array(z.string()).optional(),
});

export const agentConfigSchema = z.object({
  id: NonEmpty,
  name: NonEmpty,
  systemPrompt: z.string(),
  primaryProvider: NonEmpty,
  primaryModel: NonEmpty,
  fallbacks: z.array(z.object({ provider: NonEmpty, model: NonEmpty })).optional(),
  /** The name of the variable that holds the primary provider's key, never the key. */
  envVar: z.string(),
  tools: AgentTools,
  participantKind: NonEmpty,
  maxTurns: z.number().int().positive().optional(),
  budgetUsd: z.number().positive().nullable().optional(),
  createdAt: z.number(),
  updatedAt: z.number(),
  tenantId: z.string().nullable(),
});
export type AgentConfig = z.infer<typeof agentConfigSchema>;

export const DEFAULT_MAX_TURNS = 16;

export const DEFAULT_AGENT_CONFIG: AgentConfig = {
  id: "native-default",
  name: "Native Agent",
  systemPrompt: [
    "You work on a user's files, which are in /workspace, through a bash tool.",
    "Look before you change anything, make the smallest change that does the job, and check it by running it.",
    "When you are done, say briefly what you changed and what you could not do.",
  ].join("\n"),
  primaryProvider: "anthropic",
  primaryModel: "claude-haiku-4-5",
  envVar: "ANTHROPIC_API_KEY",
  tools: { memory: true, tools: true, teamchat: true, tasks: "read" },
  participantKind: "agent",
  maxTurns: DEFAULT_MAX_TURNS,
  budgetUsd: null,
  createdAt: 0,
  updatedAt: 0,
  tenantId: null,
};

/** Any part of an AgentConfig. */
export const AgentPatch = z
  .strictObject({ ...agentConfigSchema.shape, id: Name, tools: AgentTools.partial() })
  .partial();
export type AgentPatch = z.infer<typeof AgentPatch>;

const OfAgent = z.object({ agentId: Name });

export const agentOperations = {
  createAgent: operation("store.agent.create", AgentPatch, agentConfigSchema),
  getAgent: repeatable("store.agent.get", OfAgent, agentConfigSchema),
  listAgents: repeatable("store.agent.list", PageRequest, pageOf(agentConfigSchema)),
  updateAgent: repeatable("store.agent.update", OfAgent.extend({ patch: AgentPatch }), agentConfigSchema),
  deleteAgent: operation("store.agent.delete", OfAgent, Nothing),
};
