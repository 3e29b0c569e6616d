import type { BelayEvent, Instance, Page } from "@belay/protocol";
import { Agents, Approvals } from "./agents.ts";
import { Connectors } from "./connectors.ts";
import { EventLog } from "./events.ts";
import { type ClientOptions, Http } from "./http.ts";
import { Executions, Sessions } from "./sessions.ts";
import { SignedUrls } from "./signed-urls.ts";
import { Subscribers } from "./subscribers.ts";
import { Team } from "./team.ts";
import { Tenants } from "./tenants.ts";
import { Tokens } from "./tokens.ts";
import { Workspaces } from "./workspaces.ts";

/** A typed client for the gateway, for Node and browsers. Every failure is a `BelayError`. */
export class BelayClient {
  readonly workspaces: Workspaces;
  readonly sessions: Sessions;
  readonly executions: Executions;
  readonly agents: Agents;
  readonly approvals: Approvals;
  readonly tenants: Tenants;
  readonly tokens: Tokens;
  readonly events: EventLog;
  readonly team: Team;
  readonly connectors: Connectors;
  readonly subscribers: Subscribers;
  readonly urls: SignedUrls;
  private readonly http: Http;

  constructor(private readonly options: ClientOptions) {
    const http = new Http(options);
    this.http = http;
    this.workspaces = new Workspaces(http);
    this.sessions = new Sessions(http);
    this.executions = new Executions(http);
    this.agents = new Agents(http);
    this.approvals = new Approvals(http);
    this.tenants = new Tenants(http);
    this.tokens = new Tokens(http);
    this.team = new Team(http);
    this.connectors = new Connectors(http);
    this.subscribers = new Subscribers(http);
    this.urls = new SignedUrls(http);
    this.events = new EventLog(http);
  }

  /** The same client with other options, such as a `signal` or an `idempotencyKey` for one call. */
  with(options: Partial<ClientOptions>): BelayClient {
    return new BelayClient({ ...this.options, ...options });
  }

  services(): Promise<Page<Instance>> {
    return this.http.json("GET", "/v1/services");
  }

  /** Sends a message, and yields the session's events from that message to the end of the run that answers it. */
  async *run(sessionId: string, text: string, { signal }: { signal?: AbortSignal } = {}): AsyncGenerator<BelayEvent> {
    // With the caller's own key, the message may have been accepted long ago.
    const after = this.options.idempotencyKey ? 0 : (await this.events.list({ sessionId, after: "latest" })).cursor;
    const { messageId } = await this.sessions.send(sessionId, text);
    let [received, read] = [false, false];
    for await (const event of this.events.follow({ sessionId, after, signal })) {
      received ||= event.type === "message.received" && event.data.messageId === messageId;
      read ||= event.type === "inbox.read" && event.data.messages.some((message) => message.messageId === messageId);
      if (received) yield event;
      if (read && event.type === "run.finished") return;
    }
  }
}
