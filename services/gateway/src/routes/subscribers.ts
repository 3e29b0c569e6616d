import type { App, Layers } from "../app.ts";

export function subscriberRoutes(_app: App, _layers: Layers): void {}
