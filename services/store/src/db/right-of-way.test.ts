import { performance } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { RightOfWay } from "./right-of-way.ts";

/** A tenant has had much in hand, and kept the process `busy` for that part of the time. The clock then stands still. */
async function afterFlood(busy) {
  const clock = { now: 100_000, active: 0 };
  vi.spyOn(performance, "now").mockImplementation(() => clock.now);
  vi.spyOn(performance, "eventLoopUtilization").mockImplementation(() => ({ active: clock.active }));
  onTestFinished(() => void vi.restoreAllMocks());
  const way = new RightOfWay();
  const step = async () => Object.assign(clock, { now: clock.now + 20, active: clock.active + 20 * busy });
  await Promise.all(Array.from({ length: 100 }, () => way.run("flood", step)));

  function begin(tenant) {
    const work = { began: false };
    const done = way.run(tenant, () => new Promise((end) => Object.assign(work, { began: true, end })));
    return { began: () => sleep(20).then(() => work.began), end: () => Promise.all([work.end(), done]) };
  }
  return { clock, begin };
}

test("a flood stands still from one call of a lighter tenant to the next, and then does one thing at a time", async () => {
  const { clock, begin } = await afterFlood(1);
  const quiet = begin("quiet");
  expect(await quiet.began()).toBe(true);
  const [first, second] = [begin("flood"), begin("flood")];
  await quiet.end();
  expect(await first.began()).toBe(false);
  clock.now += 50;
  await expect.poll(first.began).toBe(true);
  expect(await second.began()).toBe(false);
  await first.end();
  await expect.poll(second.began).toBe(true);
});

test("a lighter tenant's long call holds a flood only for a moment", async () => {
  const { clock, begin } = await afterFlood(1);
  await begin("quiet").began();
  const flood = begin("flood");
  expect(await flood.began()).toBe(false);
  clock.now += 200;
  await expect.poll(flood.began).toBe(true);
});

test.for([
  ["is alone", 1, []],
  ["takes little of the store's time", 0.1, ["quiet"]],
])("a tenant that %s is never held", async ([, busy, others]) => {
  const { begin } = await afterFlood(busy);
  for (const other of others) await begin(other).began();
  const both = [begin("flood"), begin("flood")];
  expect([await both[0].began(), await both[1].began()]).toEqual([true, true]);
});
