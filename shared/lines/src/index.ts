import { offload } from "@belay/threads";
import { hunksOf } from "./hunks.thread.ts";
import { mergeLines } from "./merge.thread.ts";

export type { Sides } from "./merge.thread.ts";

/** Only a backstop: the work is linear, and the largest texts that are compared take a few seconds at worst. */
const limitMs = 60_000;

export const diffTexts = offload({
  work: hunksOf,
  from: [new URL("./hunks.thread.ts", import.meta.url), "hunksOf"],
  limitMs,
});

export const mergeTexts = offload({
  work: mergeLines,
  from: [new URL("./merge.thread.ts", import.meta.url), "mergeLines"],
  limitMs,
});
