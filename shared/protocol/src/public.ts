// What `belay-harness/protocol` exports: the shapes of the HTTP API and of the log. The calls between services stay private.
export { type AgentConfig, agentConfigSchema } from "./agents.ts";
export { Approval } from "./approvals.ts";
export { Author, Commit, Diff, SyncReport, TreeEntry } from "./commits.ts";
export { Message, Usage } from "./conversation.ts";
export { BelayError, type ErrorCode } from "./errors.ts";
export { type BelayEvent, type EventData, EventEnvelope, type EventType, eventCatalogue } from "./events/catalogue.ts";
export { Execution } from "./executions.ts";
export { Grant } from "./grants.ts";
export { limits } from "./limits.ts";
export { Instance } from "./services.ts";
export { Session } from "./sessions.ts";
export type { Page } from "./values.ts";
export { Workspace, WorkspaceSettings } from "./workspaces.ts";
