// Each matcher against a plain restatement of it, and then against an input that would keep that restatement for hours.
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import {
  Access,
  actionFor,
  checkJsonShape,
  isWithin,
  limits,
  Needle,
  PathIndex,
  Permissions,
  validate,
} from "@belay/protocol";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { objectionTo } from "../../services/sandbox/src/network/connector-rules.ts";
import { Mask } from "../../services/sandbox/src/network/mask.ts";

const holds = (property) => fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_ROUNDS ?? 500) });
const wordOf = (letters, sizes = {}) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 8, ...sizes });
/** `-` and `.` sort before a slash, and `0` after it. */
const path = fc
  .array(fc.constantFrom("a", "a-", "a.", "a0", "b"), { maxLength: 4 })
  .map((names) => `/${names.join("/")}`);

test("an index of paths answers as a search through all of them does", () =>
  holds(
    fc.property(fc.array(path, { maxLength: 20 }), path, (scopes, asked) => {
      const index = new PathIndex(scopes.map((scope) => [scope, scope]));
      const above = scopes.filter((scope) => isWithin(asked, scope)).sort((a, b) => b.length - a.length);
      expect(index.nearest(asked)).toBe(above[0]);
      expect(index.hasWithin(asked)).toBe(scopes.some((scope) => isWithin(scope, asked)));
    }),
  ));

test("listing directories judges each grant once, and not once for each directory", () => {
  const access = new Access(
    Array.from({ length: 1000 }, (_, n) => ({ actor: "a", scope: `/${2 * n}/f`, mode: "read" })),
  );
  let reads = 0;
  for (const grant of access.grants) {
    const { scope } = grant;
    vi.spyOn(grant, "scope", "get").mockImplementation(() => ++reads && scope);
  }
  const shown = Array.from({ length: 2000 }, (_, n) => `/${n}`).filter((each) => access.sees(each, "directory"));
  expect(shown).toHaveLength(1000);
  expect(reads).toBeLessThanOrEqual(2000);
});

test("a long needle is found where indexOf finds it", () => {
  const runs = (maxLength) =>
    fc.array(fc.constantFrom("a", "b", "a".repeat(130), "ab".repeat(65)), { maxLength }).map((parts) => parts.join(""));
  holds(
    fc.property(runs(6), runs(10), runs(10), fc.nat(300), (needle, before, after, from) => {
      for (const haystack of [before + after, before + needle + after])
        expect(new Needle(needle).indexIn(haystack, from)).toBe(haystack.indexOf(needle, from));
    }),
  );
});

test("of approval rules, the first whose regular expression matches decides", () => {
  const rule = fc.record({ match: wordOf("ab **", { maxLength: 5 }), action: fc.constantFrom("ask", "deny") });
  holds(
    fc.property(fc.array(rule), wordOf("ab "), (rules, subject) => {
      const first = rules.find(({ match }) => {
        const [, stem, rest] = /^(.*?)((?: \*)*)$/.exec(match.trim().replace(/ +/g, " "));
        return new RegExp(`^${stem.replaceAll("*", ".*")}${rest && "( .*)?"}$`).test(subject);
      });
      expect(actionFor({ default: "allow", rules }, subject)).toBe(first?.action ?? "allow");
    }),
  );
});

const connectorAllows = (rule, asked) =>
  !objectionTo({ method: "GET", path: asked, query: "" }, [{ method: "GET", path: rule }], false);

test("a connector's rule matches as its regular expression does", () =>
  holds(
    fc.property(fc.constantFrom("/", "*"), wordOf("a/**"), wordOf("aab/"), (first, more, asked) => {
      const rule = first + more;
      const expected = new RegExp(`^${rule.replaceAll("*", "[^/]*")}${rule.endsWith("*") ? "" : "$"}`);
      expect(connectorAllows(rule, `/${asked}`)).toBe(expected.test(`/${asked}`));
    }),
  ));

test("a connector's rule of many stars does not backtrack", () => {
  expect(connectorAllows(`/${"*a".repeat(500)}b`, `/${"a".repeat(16_000)}`)).toBe(false);
});

const masked = (secret, chunks) =>
  text(Readable.from(chunks.map((chunk) => Buffer.from(chunk))).pipe(new Mask({ key: secret }).stream()));

test("a mask stars out what replaceAll would, however the answer is cut", () =>
  holds(
    fc.asyncProperty(
      wordOf("aaab", { minLength: 8 }),
      fc.array(wordOf("aaaab"), { maxLength: 12 }),
      async (secret, chunks) => {
        expect(await masked(secret, chunks)).toBe(chunks.join("").replaceAll(secret, "*".repeat(8)));
      },
    ),
  ));

test("a mask finds a secret that nearly matches everywhere", async () => {
  const secret = `${"a".repeat(4000)}b${"a".repeat(4000)}`;
  const filler = Array(32).fill("a".repeat(65_536));
  expect((await masked(secret, [...filler, secret])).replace(/^a+/, "")).toBe("*".repeat(8001));
});

const shapeOf = (value) => () => checkJsonShape(Buffer.from(JSON.stringify(value)));

test("JSON is held to its limits, and nothing in a string counts", () => {
  const nested = (depth) => JSON.parse("[".repeat(depth) + "]".repeat(depth));
  expect(shapeOf(Array(limits.jsonValues - 1).fill('\\",[{\\'))).not.toThrow();
  expect(shapeOf(Array(limits.jsonValues).fill(0))).toThrow("over 100000 values");
  expect(shapeOf(nested(limits.jsonDepth))).not.toThrow();
  expect(shapeOf(nested(limits.jsonDepth + 1))).toThrow("nested over 128 deep");
  expect(shapeOf(Array(limits.grantsPerWorkspace).fill({ actor: "a", scope: "/", mode: "read" }))).not.toThrow();
});

test("an error names a few of the faults, briefly", () => {
  const keys = Object.fromEntries(Array.from({ length: 1000 }, (_, n) => [`k${n}`, 0]));
  expect(() => validate(z.strictObject({}), keys, "body")).toThrow(
    'body: Unrecognized keys: "k0", "k1", "k2", "k3", "k4" and 995 more',
  );
  const long = { ["k".repeat(10_000)]: 0 };
  for (const schema of [z.strictObject({}), z.record(z.string(), z.string())])
    expect(() => validate(schema, long, "body")).toThrow(/^.{100,200}$/);
  expect(() => validate(Permissions, Array(10_000).fill({}), "body")).toThrow(/^.{100,1000}$/);
});
