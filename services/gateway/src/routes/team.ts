import type { App, Layers } from "../app.ts";

export function teamRoutes(_app: App, _layers: Layers): void {}
