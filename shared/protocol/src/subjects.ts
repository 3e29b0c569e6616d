export const EVENT_STREAM = "BELAY_EVENTS";
export const LEASE_BUCKET = "BELAY_LEASES";
/** The durable consumers through which the replicas of these services share their jobs. */
export const JOB_CONSUMERS = ["agent", "bash-tool"] as const;

export type Channel = "inbox" | "run" | "request" | "exec" | "workspace" | "delta";

/** A part of the log. What is left out matches everything; `sessionId: null` matches events outside any session. */
export interface LogScope {
  workspaceId?: string;
  sessionId?: string | null;
  channel?: Channel;
}

export const subjects = {
  events: ({ workspaceId = "*", sessionId = "*", channel }: LogScope = {}): string =>
    `belay.events.${workspaceId}.${sessionId ?? "_"}.${channel ?? "*"}`,
  /** The stream repeats each event here once it has stored it. */
  live: "belay.live",
  call: (operation: string, instance?: string): string => `belay.call.${operation}${instance ? `.${instance}` : ""}`,
  /** Where the replies to one service arrive. */
  replies: (service: string): string => `_INBOX.${service}`,
  presence: "belay.presence.here",
  rollCall: "belay.presence.who",
};
