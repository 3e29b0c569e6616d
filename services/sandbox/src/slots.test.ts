import { expect, onTestFinished, test, vi } from "vitest";
import { Slots } from "./slots.ts";

test("a freed slot goes to the oldest command, not to the first to ask or to a newcomer", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const slots = new Slots(1);
  slots.take();
  const [younger, older] = [slots.wait("2030-01-01T00:00:02Z"), slots.wait("2030-01-01T00:00:01Z")];
  slots.release();
  expect(slots.take()).toBe(false);
  vi.runAllTimers();
  expect([await older, await younger]).toEqual([true, false]);
  slots.release();
  expect(slots).toMatchObject({ taken: 0, waiting: 0 });
});
