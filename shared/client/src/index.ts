export type {
  AgentConfig,
  AgentPatch,
  Approval,
  BelayEvent,
  Commit,
  Diff,
  ErrorCode,
  EventData,
  EventType,
  Execution,
  FileDiff,
  Grant,
  Instance,
  IssuedToken,
  Message,
  Page,
  Session,
  SyncReport,
  TreeEntry,
  Usage,
  Workspace,
  WorkspaceSettings,
} from "@belay/protocol";
export { BelayError } from "@belay/protocol";
export { BelayClient } from "./client.ts";
export type { EventFilter } from "./events.ts";
export type { ClientOptions } from "./http.ts";
