export { type Installation, writeBackup } from "./backup/backup.ts";
export { restoreBackup } from "./backup/restore.ts";
export type { StoreOptions } from "./context.ts";
export { storeService } from "./service.ts";
export { PostgresWorkspaceStore } from "./store.ts";
export type { Validator } from "./workspaces/validator.ts";
