import { expect, test } from "vitest";
import { useStack } from "../support/stack.ts";
import { contract } from "./contract/contract.ts";

const stack = Object.assign(useStack(), { hostPaths: ["/etc/shadow", "/root"], hasCgroups: process.getuid() === 0 });

contract(stack);

test("a workspace that names an image is told that bubblewrap does not use it", async () => {
  const session = await stack.session(await stack.workspace({ settings: { sandbox: { image: "python:3.12" } } }));
  expect((await session.exec(":")).notices).toEqual([expect.stringContaining("python:3.12 is not used")]);
});
