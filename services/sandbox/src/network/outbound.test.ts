import dns from "node:dns";
import { syncBuiltinESMExports } from "node:module";
import { promisify } from "node:util";
import { beforeAll, expect, test, vi } from "vitest";
import { Refusal, route } from "./outbound.ts";

const ANSWERS = { "mixed.example": ["10.0.0.5", "93.184.215.14"], "inner.example": ["169.254.169.254"] };

// Not `vi.mock`, which cannot reach a module that an earlier file has loaded.
beforeAll(() => {
  const lookup = vi.spyOn(dns, "lookup").mockImplementation((name, _options, done) =>
    done(
      null,
      ANSWERS[name].map((address) => ({ address, family: 4 })),
    ),
  );
  syncBuiltinESMExports();
  return () => {
    lookup.mockRestore();
    syncBuiltinESMExports();
  };
});

/** The addresses that a socket would be given. Nothing connects. */
const resolve = (host) => promisify(route([{ host: "*.example" }], { host, port: 443 }).lookup)(host, { all: true });

test("a socket is given only the addresses that passed", async () => {
  expect(await resolve("mixed.example")).toEqual([{ address: "93.184.215.14", family: 4 }]);
});

test("a name with no such address is refused, and the refusal names the address", async () => {
  const refusal = await resolve("inner.example").catch((error) => error);
  expect(refusal).toBeInstanceOf(Refusal);
  expect(refusal.notice).toMatch(/inner.example:443 was refused: it resolves to 169.254.169.254/);
});

test("a name that is not allowed is refused before it is looked up", () => {
  expect(() => resolve("other.test")).toThrow("not in the workspace's settings.network.allow");
});
