import type { Environment, Events } from "@belay/bus";
import type { Store } from "@belay/protocol";
import type { McpServers } from "./mcp/server-list.ts";
import type { ToolSource } from "./tool.ts";

/** The agent service's variables that concern tools. */
export const toolSettings = {};

export interface ToolboxOptions {
  store: Store;
  events: Events;
  environment: Environment;
  mcpServers?: McpServers;
}

/** The tools that an agent's toggles turn on. */
export class Toolbox {
  constructor(readonly options: ToolboxOptions) {}

  readonly tools: ToolSource = async () => [];

  async close(): Promise<void> {}
}
