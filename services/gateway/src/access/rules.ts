import type { Caller } from "./caller.ts";

/** The kinds of caller in each audience. Only `session` admits a token that is narrowed to a session. */
export const AUDIENCES = {
  anyone: ["admin", "actor", "subscriber", "nobody"],
  admin: ["admin"],
  actor: ["admin", "actor"],
  session: ["admin", "actor"],
  subscriber: ["admin", "subscriber"],
} satisfies Record<string, Caller["kind"][]>;
export type Audience = keyof typeof AUDIENCES;

export interface Rule {
  audience: Audience;
  does: "read" | "write";
  /**
   * - `own`: each session, execution or approval that the request names must be the caller's.
   * - `shared`: it may be another actor's, and the store says who else has a part in it.
   * - `filter`: the request's fields only narrow a list, and the caller's own take their place.
   */
  reach: "own" | "shared" | "filter";
}

const rule = (audience: Audience, does: Rule["does"], reach: Rule["reach"] = "own"): Rule => ({
  audience,
  does,
  reach,
});

/**
 * Everything that a front door can ask for, and who may ask. Each is an action in `actions/`, or else the store's
 * operation of that name. Which paths an actor reads and writes is for its grants, which the store applies.
 */
export const RULES = {
  checkReady: rule("anyone", "read"),
  getValidatorKeys: rule("anyone", "read"),
  readMetrics: rule("admin", "read"),
  listServices: rule("admin", "read"),

  describeCaller: rule("session", "read"),
  signUrl: rule("session", "read"),
  createToken: rule("admin", "write"),
  listTokens: rule("admin", "read"),
  revokeToken: rule("admin", "write"),
  createSubscriber: rule("admin", "write"),
  listSubscribers: rule("admin", "read"),
  revokeSubscriber: rule("admin", "write"),
  putConnector: rule("admin", "write"),
  listConnectors: rule("admin", "read"),
  deleteConnector: rule("admin", "write"),

  listProviders: rule("actor", "read"),
  createAgent: rule("admin", "write"),
  listAgents: rule("admin", "read"),
  getAgent: rule("admin", "read"),
  getBudget: rule("admin", "read"),
  updateAgent: rule("admin", "write"),
  deleteAgent: rule("admin", "write"),
  listSpend: rule("actor", "read", "filter"),

  createWorkspace: rule("admin", "write"),
  listWorkspaces: rule("actor", "read", "filter"),
  getWorkspace: rule("actor", "read"),
  updateWorkspace: rule("admin", "write"),
  setPermissions: rule("admin", "write"),
  deleteWorkspace: rule("admin", "write"),
  forkWorkspace: rule("actor", "write"),

  listTree: rule("actor", "read"),
  readFile: rule("actor", "read"),
  writeFile: rule("actor", "write"),
  deleteFile: rule("actor", "write"),
  exportArchive: rule("actor", "read"),
  importArchive: rule("actor", "write"),
  listCommits: rule("actor", "read"),
  getCommit: rule("actor", "read"),
  compare: rule("actor", "read"),
  restore: rule("actor", "write"),

  createSession: rule("actor", "write"),
  forkSession: rule("actor", "write"),
  deleteSession: rule("actor", "write"),
  listSessions: rule("actor", "read", "filter"),
  getSession: rule("session", "read"),
  postMessage: rule("session", "write"),
  readTranscript: rule("session", "read"),
  abortRun: rule("session", "write"),
  setModel: rule("session", "write"),

  listDrafts: rule("actor", "read"),
  reviewDraft: rule("session", "read", "shared"),
  // A token that is narrowed to a draft must not be able to approve it.
  mergeDraft: rule("actor", "write", "shared"),
  updateDraft: rule("session", "write"),
  revertRun: rule("session", "write"),

  openShell: rule("session", "write"),
  execute: rule("session", "write"),
  listExecutions: rule("session", "read"),
  getExecution: rule("session", "read"),
  readOutput: rule("session", "read"),
  cancelExecution: rule("session", "write"),
  listApprovals: rule("actor", "read", "filter"),
  decideApproval: rule("actor", "write", "shared"),

  sessionEvents: rule("session", "read"),
  workspaceEvents: rule("actor", "read"),
  allEvents: rule("subscriber", "read"),

  saveMemory: rule("actor", "write"),
  listMemories: rule("actor", "read"),
  forgetMemory: rule("actor", "write"),
  createTask: rule("actor", "write"),
  listTasks: rule("actor", "read"),
  getTask: rule("actor", "read"),
  claimTask: rule("actor", "write"),
  updateTask: rule("actor", "write"),
  deleteTask: rule("actor", "write"),
  createPost: rule("actor", "write"),
  listPosts: rule("actor", "read"),
};
export type ActionName = keyof typeof RULES;
