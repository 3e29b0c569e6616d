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
  Identity,
  Instance,
  IssuedSubscriber,
  IssuedToken,
  Memory,
  Message,
  Page,
  Post,
  Session,
  Subscriber,
  SyncReport,
  Task,
  TaskDetail,
  TaskStatus,
  Teammate,
  Token,
  TreeEntry,
  Usage,
  Workspace,
  WorkspaceSettings,
} from "@belay/protocol";
export { BelayError } from "@belay/protocol";
export { BelayClient } from "./client.ts";
export { RequestError } from "./errors.ts";
export type { EventFilter, EventList, FollowOptions } from "./events.ts";
export type { ClientOptions } from "./http.ts";
export { paginate } from "./paging.ts";
