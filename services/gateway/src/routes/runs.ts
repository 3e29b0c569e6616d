import type { App, Layers } from "../app.ts";

export function runRoutes(_app: App, _layers: Layers): void {}
