import type { Bus } from "@belay/bus";
import { Chore } from "@belay/chores";
import { BelayError, type Handlers, implement, type Store, storeOperations } from "@belay/protocol";
import { createLogger } from "@belay/telemetry";
import { agentHandlers } from "./accounts/agents.ts";
import { connectorHandlers } from "./accounts/connectors.ts";
import { idempotencyChores, idempotencyHandlers } from "./accounts/idempotency.ts";
import { spendHandlers } from "./accounts/spend.ts";
import { tokenHandlers } from "./accounts/tokens.ts";
import { objectHandlers } from "./content/objects.ts";
import { newTreeCache } from "./content/trees.ts";
import type { StoreChore, StoreContext, StoreOptions } from "./context.ts";
import { Database } from "./db/database.ts";
import { commitHandlers } from "./history/commits.ts";
import { historyChores, historyHandlers } from "./history/history.ts";
import { workspaceHandlers } from "./history/workspaces.ts";
import { logHandlers } from "./log/archive.ts";
import { LogKeeper } from "./log/log-keeper.ts";
import { subscriberChores, subscriberHandlers } from "./log/subscribers.ts";
import { migrate } from "./migrate.ts";
import { approvalHandlers, expireApprovals } from "./sessions/approvals.ts";
import { executionHandlers } from "./sessions/executions.ts";
import { sessionHandlers } from "./sessions/sessions.ts";
import { teamHandlers } from "./team/team.ts";

const handlers: Handlers<typeof storeOperations, StoreContext> = {
  ...workspaceHandlers,
  ...objectHandlers,
  ...commitHandlers,
  ...sessionHandlers,
  ...executionHandlers,
  ...approvalHandlers,
  ...agentHandlers,
  ...tokenHandlers,
  ...historyHandlers,
  ...teamHandlers,
  ...connectorHandlers,
  ...spendHandlers,
  ...idempotencyHandlers,
  ...subscriberHandlers,
  ...logHandlers,
};

const chores: StoreChore[] = [
  { name: "expiring approvals", intervalMs: 1000, pass: expireApprovals },
  ...idempotencyChores,
  ...historyChores,
  ...subscriberChores,
];

export interface PostgresWorkspaceStore extends Store {}

/** The store, with one method for each of `storeOperations`. It migrates its database on first use. */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the constructor assigns every method of Store.
export class PostgresWorkspaceStore {
  private readonly context: StoreContext;
  private running: Chore[] = [];
  private opening: Promise<StoreContext> | undefined;
  private closing: Promise<void> | undefined;

  constructor(options: StoreOptions) {
    if (typeof options?.databaseUrl !== "string")
      throw new BelayError(
        "invalid_request",
        'PostgresWorkspaceStore: databaseUrl must be a string, such as "postgres://user:password@localhost/belay"',
      );
    const log = options.log ?? createLogger("store", "warn");
    const db = new Database(options.databaseUrl, log);
    this.context = { db, log, options, keeper: new LogKeeper(db), treeCache: newTreeCache() };
    Object.assign(
      this,
      implement(storeOperations, handlers, () => this.open()),
    );
  }

  /** Starts publishing the outbox to the bus, and archiving the log. `Events` calls this for a store in its process. */
  async attach(bus: Bus): Promise<void> {
    const context = await this.open();
    await context.keeper.attach(bus, context);
  }

  close(): Promise<void> {
    this.closing ??= (async () => {
      await Promise.allSettled([this.opening]);
      await Promise.all(this.running.map((chore) => chore.stop()));
      await this.context.keeper.close();
      await this.context.db.close();
    })();
    return this.closing;
  }

  private open(): Promise<StoreContext> {
    const { context } = this;
    this.opening ??= migrate(context.db).then(
      () => {
        this.running = chores.map(
          ({ pass, ...chore }) => new Chore({ ...chore, log: context.log }, () => pass(context)),
        );
        return context;
      },
      (error: unknown) => {
        this.opening = undefined;
        throw error;
      },
    );
    return this.opening;
  }
}
