import type { Logger } from "@belay/telemetry";
import type { TreeCache } from "./content/trees.ts";
import type { Database } from "./db/database.ts";
import type { GuardOptions } from "./guards/guards.ts";
import type { LogKeeper } from "./log/log-keeper.ts";
import type { StreamOptions } from "./log/stream-setup.ts";

export interface StoreOptions extends GuardOptions {
  databaseUrl: string;
  /** The installation's secret, from which the keys that encrypt and sign are derived. */
  secretKey?: string;
  /** The size, replicas and retention of the event stream. */
  stream?: StreamOptions;
  log?: Logger;
}

/** What every operation of the store is handed. */
export interface StoreContext {
  db: Database;
  keeper: LogKeeper;
  treeCache: TreeCache;
  log: Logger;
  options: StoreOptions;
}

/** Housekeeping that every replica does. Each pass is safe beside the same pass on another replica. */
export interface StoreChore {
  name: string;
  intervalMs: number;
  pass(context: StoreContext): Promise<void>;
}
