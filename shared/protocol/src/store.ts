import { agentOperations } from "./agents.ts";
import { approvalOperations } from "./approvals.ts";
import { commitOperations } from "./commits.ts";
import { objectOperations } from "./entries.ts";
import { logOperations } from "./events/catalogue.ts";
import { executionOperations } from "./executions.ts";
import type { Api } from "./operation.ts";
import { sessionOperations } from "./sessions.ts";
import { tokenOperations } from "./tokens.ts";
import { workspaceOperations } from "./workspaces.ts";

export const storeOperations = {
  ...workspaceOperations,
  ...objectOperations,
  ...commitOperations,
  ...sessionOperations,
  ...executionOperations,
  ...approvalOperations,
  ...agentOperations,
  ...tokenOperations,
  ...logOperations,
};

/** The store as a layer: `PostgresWorkspaceStore` in process, `storeClient(bus)` over the bus. */
export type Store = Api<typeof storeOperations>;
