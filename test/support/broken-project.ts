/** A small Node project whose one test fails, and the turns of a model that mends it. */
export const BROKEN_PROJECT = {
  "package.json": JSON.stringify({ name: "median", type: "module", scripts: { test: "node --test" } }),
  "median.js": "export const median = (values) => values.toSorted()[values.length >> 1];\n",
  "median.test.js": `import assert from "node:assert";
import test from "node:test";
import { median } from "./median.js";
test("sorts as numbers", () => assert.equal(median([10, 9, 100]), 10));
`,
};

export const MENDING = [
  { text: "Running the test.", bash: "node --test" },
  { text: "The sort is textual.", bash: "sed -i 's/toSorted()/toSorted((a, b) => a - b)/' median.js" },
  { bash: "node --test" },
  { text: "The test passes now." },
];
