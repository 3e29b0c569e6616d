import type { App, Layers } from "../app.ts";

export function connectorRoutes(_app: App, _layers: Layers): void {}
