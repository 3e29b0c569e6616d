import { isMainThread } from "node:worker_threads";

export function spin(ms) {
  for (const start = performance.now(); performance.now() - start < ms; );
  return isMainThread ? "on the event loop" : "on a thread";
}

export function hoard() {
  for (const kept = []; ; ) kept.push(Array(100_000).fill(0.5));
}
