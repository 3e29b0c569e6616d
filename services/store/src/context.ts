import type { Logger } from "@belay/bus";
import type { Database } from "./database.ts";
import type { LogKeeper } from "./log/log-keeper.ts";
import type { TreeCache } from "./workspaces/trees.ts";

export interface StoreOptions {
  databaseUrl: string;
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
