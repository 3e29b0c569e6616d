import { setTimeout as sleep } from "node:timers/promises";

/** What one contender does after it has answered must not be charged to the next. */
const REST_MS = 30;

export async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Runs each contender once a round, in turns, so that whatever disturbs the machine disturbs them all. */
export async function interleaved(contenders, { rounds, warmUp = 0 }) {
  const samples = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = -warmUp; round < rounds; round++)
    for (const [name, work] of Object.entries(contenders)) {
      await sleep(REST_MS);
      const elapsed = await work(round);
      if (round >= 0) samples[name].push(elapsed);
    }
  return Object.fromEntries(Object.entries(samples).map(([name, values]) => [name, summary(values)]));
}

export function summary(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.ceil(share * sorted.length) - 1];
  return { median: at(0.5), p99: at(0.99), count: sorted.length };
}

const ms = (value) => value.toFixed(value < 100 ? 1 : 0);

export function show({ median, p99, count }) {
  return `${ms(median)} ms (p99 ${ms(p99)}, n ${count})`;
}

/** One line of the table, in Markdown. */
export function row(measure, result, against = "", ratio = "", target = "") {
  console.log(`| ${[measure, result, against, ratio, target].join(" | ")} |`);
}

export function compare(measure, ours, [name, theirs], atMost) {
  const ratio = ours.median / theirs.median;
  row(measure, show(ours), `${name}: ${show(theirs)}`, ratio.toFixed(2), `≤ ${atMost}: ${verdict(ratio <= atMost)}`);
}

export function verdict(met) {
  return met ? "met" : "**missed**";
}
