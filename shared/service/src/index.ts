export { checkBus, promptly } from "./monitor.ts";
export * from "./service.ts";
export * from "./settings.ts";
