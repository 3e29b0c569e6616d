import type { App, Layers } from "../app.ts";

export function draftRoutes(_app: App, _layers: Layers): void {}
