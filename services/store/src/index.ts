export type { StoreOptions } from "./context.ts";
export { storeService } from "./service.ts";
export { PostgresWorkspaceStore } from "./store.ts";
