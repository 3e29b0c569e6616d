import type { App, Layers } from "../app.ts";
import { chatRoutes } from "./team/chat.ts";
import { memoryRoutes } from "./team/memories.ts";
import { taskRoutes } from "./team/tasks.ts";

export function teamRoutes(app: App, layers: Layers): void {
  for (const routes of [memoryRoutes, taskRoutes, chatRoutes]) routes(app, layers);
}
