import { expect, test } from "vitest";
import { seriesOf, startsOf } from "./spend-series.ts";

test("every interval gets a bar, and the cheapest of many models are drawn as one", () => {
  const starts = startsOf({ interval: "day", intervals: 3 }, Date.parse("2026-03-01T23:59:00Z"));
  const rows = [1, 2, 3, 4, 5, 6].map((costUsd) => ({ time: "2026-02-27T00:00:00.000Z", key: `m${costUsd}`, costUsd }));
  const { models, bars } = seriesOf([...rows, { time: "2026-03-01T00:00:00.000Z", key: "m1", costUsd: 9 }], starts);
  expect(models.map(({ name, costUsd }) => `${name} ${costUsd}`)).toEqual([
    "m1 10",
    "m6 6",
    "m5 5",
    "m4 4",
    "other models 5",
  ]);
  expect(bars.map(({ costs }) => costs)).toEqual([
    [1, 6, 5, 4, 5],
    [0, 0, 0, 0, 0],
    [9, 0, 0, 0, 0],
  ]);
});
