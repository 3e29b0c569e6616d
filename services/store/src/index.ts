export { type Installation, writeBackup } from "./backup/backup.ts";
export { restoreBackup } from "./backup/restore.ts";
export type { StoreOptions } from "./context.ts";
export type { Validator } from "./guards/validator.ts";
export { storeService } from "./service.ts";
export { PostgresWorkspaceStore } from "./store.ts";
