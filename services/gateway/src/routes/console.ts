import type { App, Layers } from "../app.ts";

export function consoleRoutes(_app: App, _layers: Layers): void {}
