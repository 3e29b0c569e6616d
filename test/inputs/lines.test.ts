import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { diffTexts, mergeTexts } from "@belay/lines";
import { applyPatch } from "diff";
import { expect, test } from "vitest";
import { editScript } from "../../shared/lines/src/edit-script.ts";
import { seeded } from "../faults/random.ts";
import { scratchDirectory } from "../support/scratch.ts";
import { lockFile } from "./shapes.ts";

const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 100);
const cwd = scratchDirectory();

function gitMerge(sides) {
  for (const [name, text] of Object.entries(sides)) writeFileSync(join(cwd, name), text);
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
  const { stdout, status } = spawnSync("git", ["merge-file", "-p", "draft", "base", "head"], { cwd, env });
  return { text: stdout.toString(), clean: status === 0 };
}

/** A text of few distinct lines, and two edits of it. Now and then both sides make the same one. */
function threeTexts(seed) {
  const { between, chance, pick } = seeded(seed);
  const kinds = pick([2, 4, 12, 1000]);
  const lines = (count) => Array.from({ length: count }, () => `line ${between(1, kinds)}\n`);
  const edited = (original, edits) => {
    const result = [...original];
    for (let made = 0; made < edits; made++)
      result.splice(between(0, result.length), between(0, 3), ...lines(between(0, 3)));
    return result;
  };
  const base = lines(between(0, 80));
  const shared = edited(base, Number(chance(0.3)));
  const textOf = (all) => all.join("").slice(0, chance(0.1) ? -1 : undefined);
  return {
    base: textOf(base),
    draft: textOf(edited(shared, between(0, 4))),
    head: textOf(edited(shared, between(0, 4))),
  };
}

test("edits at the two ends of a 2,000-line JSON file merge", async () => {
  const base = lockFile(2000);
  const edit = (lines, number) => lines.with(number - 1, `      "edited": ${number},\n`);
  const sides = { base: base.join(""), draft: edit(base, 10).join(""), head: edit(base, 1990).join("") };
  expect(await mergeTexts(sides)).toEqual({ text: edit(edit(base, 10), 1990).join(""), clean: true });
});

test("a merge gives what git merge-file gives, conflict markers included", async () => {
  for (let seed = 0; seed < ROUNDS; seed++) {
    const sides = threeTexts(seed);
    expect.soft(await mergeTexts(sides), `seed ${seed}`).toEqual(gitMerge(sides));
  }
});

test("a diff turns the one text into the other", async () => {
  for (let seed = 0; seed < ROUNDS; seed++) {
    const { base, draft } = threeTexts(seed);
    expect(applyPatch(base, await diffTexts(base, draft)), `seed ${seed}`).toBe(draft);
  }
});

test("texts that differ all through, in lines that repeat, still get a diff and a merge", async () => {
  const { pick } = seeded(1);
  const [base, draft] = [0, 1].map(() => Array.from({ length: 20_000 }, () => pick(["a\n", "b\n", "c\n"])).join(""));
  expect(applyPatch(base, await diffTexts(base, draft))).toBe(draft);
  const middle = "unchanged\n".repeat(10);
  expect(
    await mergeTexts({ base: `${base}${middle}`, draft: `${draft}${middle}`, head: `${base}${middle}end\n` }),
  ).toEqual({
    text: `${draft}${middle}end\n`,
    clean: true,
  });
});

test.for([
  ["noise", (at, side) => Math.imul(at * at + side * at, 0x9e3779b1) >>> 30],
  ["two periods", (at, side) => Number(at % (50 + side) === 0)],
  ["one reversed", (at, side, length) => (side ? length - at : at)],
])("comparing %s takes work in proportion to the length", ([, itemAt]) => {
  const readsFor = (length) => {
    let reads = 0;
    const [a, b] = [0, 1].map((side) => Array.from({ length }, (_, at) => itemAt(at, side, length)));
    editScript(new Proxy(a, { get: (items, key) => ++reads && items[key] }), b);
    return reads;
  };
  expect(readsFor(8000) / 8000).toBeLessThan(1000);
});
