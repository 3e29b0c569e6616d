import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Chore } from "./chore.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function delayed() {
  const pass = vi.fn(async () => {});
  return { pass, chore: new Chore({ name: "test", intervalMs: 1000, delayMs: 300, log: console }, pass) };
}

test("a delay puts off the first pass, and the later ones with it", async () => {
  const { pass, chore } = delayed();
  const counts = [];
  for (const ms of [299, 1, 999, 1]) {
    await vi.advanceTimersByTimeAsync(ms);
    counts.push(pass.mock.calls.length);
  }
  await chore.stop();
  expect(counts).toEqual([0, 1, 1, 2]);
});

test("stopping does not wait for the delay", async () => {
  const { pass, chore } = delayed();
  await chore.stop();
  expect(pass).not.toHaveBeenCalled();
});
