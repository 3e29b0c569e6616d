import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { Slots } from "./slots.ts";

beforeEach(() => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
});

test("a freed slot goes to the lowest rank, not to the first to ask or to a newcomer", async () => {
  const slots = new Slots(1);
  slots.take(null);
  const [younger, older] = [slots.wait(null, 1000, 2), slots.wait(null, 1000, 1)];
  slots.release(null);
  expect(slots.take(null)).toBe(false);
  vi.runAllTimers();
  expect([await older, await younger]).toEqual([true, false]);
  slots.release(null);
  expect(slots).toMatchObject({ taken: 0, waiting: 0 });
});

test("shares take turns, however much one of them asked for first", async () => {
  const slots = new Slots(1);
  const order = [];
  await Promise.all(
    [..."aaaaabbc"].map(async (name) => {
      await slots.wait(name, 1000);
      order.push(name);
      slots.release(name);
    }),
  );
  expect(order.join("")).toBe("abcabaaa");
});

test("a share holds no more than its part, and the rest stays free for others", async () => {
  const slots = new Slots(3, 2);
  expect([..."aaab"].map((name) => slots.take(name))).toEqual([true, true, false, true]);
  const third = slots.wait("a", 1000);
  slots.release("b");
  expect(slots).toMatchObject({ taken: 2, waiting: 1 });
  slots.release("a");
  expect(await third).toBe(true);
});

test("a share is overdrawn only while giving way would even things out", () => {
  const slots = new Slots(3);
  for (const name of "aaa") slots.take(name);
  void slots.wait("a", 1000);
  expect(slots.isOverdrawn("a")).toBe(false);
  for (const name of "bb") void slots.wait(name, 1000);
  expect(slots.isOverdrawn("a")).toBe(true);
  slots.release("a");
  expect([slots.isOverdrawn("a"), slots.isOverdrawn("b")]).toEqual([false, false]);
});
