import type { BelayClient } from "@belay/client";
import { BelayError, hasCode, messageOf, type Session } from "@belay/protocol";
import type { NativeDriver, NativeDriverFactory, NativeEvent } from "./native.ts";
import { Projection } from "./projection.ts";
import type { StartOptions } from "./runtime.ts";

const SIGNAL_KEY = ".clawboo/signal";

export interface GatewayDriverOptions {
  client: BelayClient;
  workspaceId: string;
  /** Whose sessions these are. Needed only with the admin's token, in a workspace that has several actors. */
  actor?: string;
  /** Gives each session key a draft of its own, as a worktree. */
  draft?: boolean;
}

/** Drivers that run on a Belay. Each session key is one session, which outlives the host's process. */
export function gatewayDriver(options: GatewayDriverOptions): NativeDriverFactory {
  if (!options?.client?.sessions || !options.workspaceId)
    throw new BelayError("invalid_request", "gatewayDriver: pass { client, workspaceId }, with a BelayClient");
  return (run) => new GatewayDriver(options, run);
}

/** The session's log is the buffer: it is followed only while someone listens and a run is owed, from where it was left. */
class GatewayDriver implements NativeDriver {
  private readonly client: BelayClient;
  private readonly handlers = new Set<(event: NativeEvent) => void>();
  private readonly undelivered: NativeEvent[] = [];
  private opened: { session: Session; projection: Projection } | undefined;
  private cursor = 0;
  private following: AbortController | undefined;
  /** Calls reach Belay in the order in which they were made, whether or not the host awaits them. */
  private calls: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly options: GatewayDriverOptions,
    private readonly run: StartOptions,
  ) {
    this.client = options.client;
  }

  start(): Promise<void> {
    const { message, context, model } = this.run;
    return this.inOrder(async () => {
      const session = await openSession(this.options, this.run);
      this.cursor = (await this.client.events.list({ sessionId: session.id, after: "latest" })).cursor;
      this.opened = { session, projection: new Projection(session.id) };
      if (model) await this.client.sessions.setModel(session.id, { model });
      await this.send(context ? `${context}\n\n${message}` : message);
    });
  }

  onEvent(handler: (event: NativeEvent) => void): () => void {
    this.handlers.add(handler);
    this.deliver();
    return () => {
      this.handlers.delete(handler);
      this.deliver();
    };
  }

  abort(): Promise<void> {
    return this.inOrder(async () => {
      if (this.opened) await this.client.sessions.abort(this.opened.session.id);
    });
  }

  setModel(model: string): Promise<void> {
    return this.inOrder(() => this.client.sessions.setModel(this.started().session.id, { model }));
  }

  writeContext(key: string, value: string): Promise<void> {
    return this.inOrder(async () => {
      if (key === SIGNAL_KEY) return this.send(value);
      const { id: sessionId, workspaceId } = this.started().session;
      await this.client.workspaces.writeFile(workspaceId, key, value, { sessionId });
    });
  }

  private started(): { session: Session; projection: Projection } {
    if (!this.opened) throw new BelayError("conflict", `the run for ${this.run.sessionKey} has not been started`);
    return this.opened;
  }

  private inOrder(call: () => Promise<void>): Promise<void> {
    const result = this.calls.then(call);
    this.calls = Promise.allSettled([result]);
    return result;
  }

  private async send(text: string): Promise<void> {
    const { session, projection } = this.started();
    projection.expect((await this.client.sessions.send(session.id, text)).messageId);
    this.deliver();
  }

  /** Hands over what is waiting, and starts or stops following the log to suit. */
  private deliver(): void {
    while (this.handlers.size > 0 && this.undelivered.length > 0) {
      const event = this.undelivered.shift() as NativeEvent;
      for (const handler of [...this.handlers]) handler(event);
    }
    const wanted = this.handlers.size > 0 && this.opened?.projection.settled === false;
    if (wanted && !this.following) {
      this.following = new AbortController();
      void this.follow(this.following.signal);
    } else if (!wanted) {
      this.following?.abort();
      this.following = undefined;
    }
  }

  private async follow(signal: AbortSignal): Promise<void> {
    const { session, projection } = this.started();
    try {
      for await (const event of this.client.events.follow({ sessionId: session.id, after: this.cursor, signal })) {
        // The agent may read a message before the reply that gives its id has arrived.
        if (event.type === "inbox.read") await this.calls;
        if (signal.aborted) return;
        this.cursor = event.cursor;
        this.undelivered.push(...projection.project(event));
        this.deliver();
      }
    } catch (error) {
      if (signal.aborted) return;
      const code = error instanceof BelayError ? error.code : "internal";
      this.undelivered.push(projection.fail(code, `lost sight of the run: ${messageOf(error)}`));
      this.deliver();
    }
  }
}

async function openSession(
  { client, workspaceId, actor, draft }: GatewayDriverOptions,
  { agentId, sessionKey: key, childToolBlocklist = [] }: StartOptions,
): Promise<Session> {
  const { permissions } = await client.workspaces.get(workspaceId);
  const actors = [...new Set(permissions.map((grant) => grant.actor))];
  if (!actor && actors.length !== 1)
    throw new BelayError(
      "invalid_request",
      `gatewayDriver: workspace ${workspaceId} has ${actors.length} actors; pass { actor }, or use an actor's token`,
    );
  const session = { workspaceId, actor: actor ?? actors[0], key, draft, blockedTools: [...childToolBlocklist] };
  return client.sessions.create({ ...session, agentId }).catch((error: unknown) => {
    // An agent with no stored config runs on the default one.
    if (hasCode(error, "not_found")) return client.sessions.create(session);
    throw error;
  });
}
