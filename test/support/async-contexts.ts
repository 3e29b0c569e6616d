import { AsyncLocalStorage } from "node:async_hooks";

// Before Node 24, a storage that was used once, as Playwright's is, slows every later promise of the process.
const used = new Set<AsyncLocalStorage<unknown>>();
const { run } = AsyncLocalStorage.prototype;
AsyncLocalStorage.prototype.run = function (...args) {
  used.add(this);
  return run.apply(this, args);
};

/** Each storage comes back on at its next use. */
export function switchOffAsyncContexts() {
  for (const storage of used) storage.disable();
  used.clear();
}
