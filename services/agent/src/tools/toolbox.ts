import type { Environment, Events } from "@belay/bus";
import type { Store } from "@belay/protocol";
import type { ToolSource } from "./tool.ts";

/** The agent service's variables that concern tools. */
export const toolSettings = {};

/** The tools that an agent's toggles turn on. */
export class Toolbox {
  constructor(readonly options: { store: Store; events: Events; environment: Environment }) {}

  readonly tools: ToolSource = async () => [];

  async close(): Promise<void> {}
}
