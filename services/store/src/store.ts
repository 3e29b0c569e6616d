import type { Bus } from "@belay/bus";
import { Chore } from "@belay/chores";
import { BelayError, type Handlers, implement, type Store, storeOperations } from "@belay/protocol";
import { createLogger, type Logger } from "@belay/telemetry";
import { agentVersionHandlers } from "./accounts/agent-versions.ts";
import { agentHandlers } from "./accounts/agents.ts";
import { connectorHandlers } from "./accounts/connectors.ts";
import { environmentHandlers } from "./accounts/environments.ts";
import { idempotencyChores, idempotencyHandlers } from "./accounts/idempotency.ts";
import { spendHandlers } from "./accounts/spend.ts";
import { tenantHandlers } from "./accounts/tenants.ts";
import { tokenHandlers } from "./accounts/tokens.ts";
import { dropExpiredUploads, uploadHandlers } from "./accounts/uploads.ts";
import { measureBucket, requireOwnBucket } from "./content/bucket-checks.ts";
import { objectHandlers } from "./content/objects.ts";
import { tendPacks } from "./content/packer.ts";
import { newTreeCache } from "./content/trees.ts";
import type { BucketOptions } from "./db/bucket.ts";
import { Database } from "./db/database.ts";
import { Outbox } from "./db/outbox.ts";
import type { Housekeeping } from "./db/parts.ts";
import { collectGarbage, measureCollector } from "./erasure/collector.ts";
import { eraseSession, eraseWorkspace } from "./erasure/erasure.ts";
import { eraseTenant } from "./erasure/tenant-erasure.ts";
import { guard } from "./guards/guards.ts";
import { validatorKeys } from "./guards/signed-call.ts";
import type { Validator } from "./guards/validator.ts";
import { commitHandlers } from "./history/commits.ts";
import { historyHandlers } from "./history/history.ts";
import type { Committing } from "./history/landing.ts";
import { dropUnusedSetupCaches, setupCacheHandlers } from "./history/setup-caches.ts";
import { workspaceHandlers } from "./history/workspaces.ts";
import { LogKeeper } from "./log/log-keeper.ts";
import type { StreamOptions } from "./log/stream-setup.ts";
import { subscriberChores, subscriberHandlers } from "./log/subscribers.ts";
import { migrate } from "./migrate.ts";
import { Courier } from "./outbound/courier.ts";
import { toolPosts } from "./outbound/tool-posts.ts";
import { webhookPosts } from "./outbound/webhook-posts.ts";
import { tidyWebhooks, webhookHandlers } from "./outbound/webhooks.ts";
import { eventHandlers } from "./records/event-records.ts";
import { foldHandlers } from "./records/fold-records.ts";
import { placeHandlers } from "./records/places.ts";
import { Tenancy } from "./records/tenancy.ts";
import { approvalHandlers, expireApprovals } from "./sessions/approvals.ts";
import { childHandlers } from "./sessions/children.ts";
import { executionHandlers } from "./sessions/executions.ts";
import { managedSessionHandlers } from "./sessions/managed.ts";
import { mediaHandlers } from "./sessions/media.ts";
import { previewHandlers } from "./sessions/previews.ts";
import { callWaitingRuns, runTurnHandlers } from "./sessions/run-turns.ts";
import { runHandlers } from "./sessions/runs.ts";
import { sessionHandlers } from "./sessions/sessions.ts";
import { expireToolCalls, type Posting, toolCallHandlers } from "./sessions/tool-calls.ts";
import { teamHandlers } from "./team/team.ts";

export interface StoreOptions {
  databaseUrl: string;
  /** A directory on Postgres's disk, if this process can see one. With it, a full disk is always named as the cause. */
  databaseDirectory?: string;
  /** An S3 bucket for file contents. Without one, they are in Postgres. */
  blobs?: BucketOptions;
  /** The installation's secret, from which the keys that encrypt and sign are derived. */
  secretKey?: string;
  /** Judges every change to every workspace, after the built-in guards have passed it. */
  validator?: Validator;
  /** The size, replicas and retention of the event stream. */
  stream?: StreamOptions;
  log?: Logger;
}

interface Parts extends Committing, Posting {
  archiver: LogKeeper;
  log: Logger;
  secretKey: string | undefined;
}

function assemble({ databaseUrl, secretKey, validator, stream = {}, ...options }: StoreOptions): Parts {
  const log = options.log ?? createLogger("store", "warn");
  const db = new Database(databaseUrl, log, { directory: options.databaseDirectory, blobs: options.blobs });
  const outbox = new Outbox();
  return {
    ...{ db, outbox, log, secretKey },
    archiver: new LogKeeper({ db, outbox, stream }),
    nudgeToolCalls: () => {},
    treeCache: newTreeCache(),
    guard: (proposal, workspace) =>
      guard({ db: db.for(workspace.tenant_id), log, secretKey, validator }, proposal, workspace),
  };
}

const handlers: Handlers<typeof storeOperations, Parts> = {
  ...workspaceHandlers,
  ...objectHandlers,
  ...commitHandlers,
  ...sessionHandlers,
  ...runHandlers,
  ...toolCallHandlers,
  ...childHandlers,
  ...mediaHandlers,
  ...foldHandlers,
  ...previewHandlers,
  ...setupCacheHandlers,
  ...executionHandlers,
  ...approvalHandlers,
  ...agentHandlers,
  ...agentVersionHandlers,
  ...environmentHandlers,
  ...uploadHandlers,
  ...managedSessionHandlers,
  ...tokenHandlers,
  ...historyHandlers,
  ...teamHandlers,
  ...connectorHandlers,
  ...spendHandlers,
  ...idempotencyHandlers,
  ...subscriberHandlers,
  ...webhookHandlers,
  ...eventHandlers,
  ...placeHandlers,
  ...tenantHandlers,
  ...runTurnHandlers,
  deleteTenant: eraseTenant,
  deleteWorkspace: eraseWorkspace,
  deleteSession: eraseSession,
  getValidatorKeys: validatorKeys,
  checkStore: ({ archiver }) => archiver.check().then(() => ({})),
};

/** Chores that began together would stay in step, and each would hold a connection to Postgres open. */
const CHORES_APART_MS = 100;

const chores: Housekeeping<Parts>[] = [
  { name: "expiring approvals", intervalMs: 1000, pass: expireApprovals },
  { name: "expiring tool calls", intervalMs: 1000, pass: expireToolCalls },
  { name: "tidying webhooks", intervalMs: 60_000, pass: tidyWebhooks },
  { name: "dropping unused caches", intervalMs: 60_000, pass: dropUnusedSetupCaches },
  { name: "dropping expired uploads", intervalMs: 60_000, pass: dropExpiredUploads },
  { name: "calling runs that wait", intervalMs: 1000, pass: callWaitingRuns },
  { name: "collecting garbage", intervalMs: 1000, pass: collectGarbage },
  { name: "tending the bucket", intervalMs: 2000, pass: tendPacks },
  ...idempotencyChores,
  ...subscriberChores,
];

export interface PostgresWorkspaceStore extends Store {}

/** The store, with one method for each of `storeOperations`. It migrates its database on first use. */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the constructor assigns every method of Store.
export class PostgresWorkspaceStore {
  private readonly parts: Parts;
  private readonly tenancy: Tenancy;
  private running: Pick<Chore, "stop">[] = [];
  private opening: Promise<Parts> | undefined;
  private closing: Promise<void> | undefined;

  constructor(options: StoreOptions) {
    if (typeof options?.databaseUrl !== "string")
      throw new BelayError(
        "invalid_request",
        'PostgresWorkspaceStore: databaseUrl must be a string, such as "postgres://user:password@localhost/belay"',
      );
    this.parts = assemble(options);
    this.tenancy = new Tenancy({ db: this.parts.db.forKind("locate") });
    Object.assign(
      this,
      implement(storeOperations, handlers, (request, method) => this.partsFor(request, method)),
    );
  }

  /** Starts publishing the outbox to the bus, and archiving the log. `Events` calls this for a store in its process. */
  async attach(bus: Bus): Promise<void> {
    await (await this.open()).archiver.attach(bus);
    measureBucket(this.parts.db, bus.metrics);
    measureCollector(this.parts, bus.metrics);
  }

  /** The bucket of file contents, if there is one, and what was wrong with the last request to it. */
  get blobs(): { url: string; failure?: string } | undefined {
    const { bucket } = this.parts.db;
    return bucket && { url: bucket.url, failure: bucket.failure };
  }

  close(): Promise<void> {
    this.closing ??= (async () => {
      await Promise.allSettled([this.opening]);
      await Promise.all(this.running.map((chore) => chore.stop()));
      await this.parts.archiver.close();
      await this.parts.db.close();
    })();
    return this.closing;
  }

  private async partsFor(request: object, method: string): Promise<Parts> {
    const parts = await this.open();
    const tenantId = await this.tenancy.of(request);
    return { ...parts, db: tenantId === undefined ? parts.db.forKind(method) : parts.db.for(tenantId) };
  }

  private open(): Promise<Parts> {
    const { parts } = this;
    const prepare = (): Promise<void> => migrate(parts.db).then(() => requireOwnBucket(parts.db));
    this.opening ??= prepare().then(
      () => {
        const toolCourier = new Courier(parts, toolPosts);
        parts.nudgeToolCalls = () => toolCourier.nudge();
        this.running = [
          ...chores.map(
            ({ pass, ...chore }, index) =>
              new Chore({ ...chore, delayMs: index * CHORES_APART_MS, log: parts.log }, () => pass(parts)),
          ),
          toolCourier,
          new Courier(parts, webhookPosts),
        ];
        return parts;
      },
      (error: unknown) => {
        this.opening = undefined;
        throw error;
      },
    );
    return this.opening;
  }
}
