// What `belay-harness/protocol` exports: the shapes of the HTTP API and of the log. The calls between services stay private.
export { type AgentConfig, agentConfigSchema, DEFAULT_AGENT_CONFIG } from "./agents.ts";
export { Approval } from "./approvals.ts";
export { Author, Commit, Diff, FileDiff, SyncReport, TreeEntry } from "./commits.ts";
export { Message, Usage } from "./conversation.ts";
export { BelayError, type ErrorCode } from "./errors.ts";
export { type BelayEvent, type EventData, EventEnvelope, type EventType, eventCatalogue } from "./events/catalogue.ts";
export { Execution, hasEnded } from "./executions.ts";
export { Grant } from "./grants.ts";
export { limits } from "./limits.ts";
export { KNOWN_PROVIDERS, Provider } from "./providers.ts";
export { Instance } from "./services.ts";
export { Session } from "./sessions.ts";
export { Budget, Spend } from "./spend.ts";
export { Memory, Post, Task, TaskDetail, Teammate, teamLimits } from "./team.ts";
export { Tenant } from "./tenants.ts";
export { ProposedChange, Verdict } from "./validator.ts";
export type { Page } from "./values.ts";
export { DEFAULT_IGNORE, Workspace, WorkspaceSettings } from "./workspaces.ts";
