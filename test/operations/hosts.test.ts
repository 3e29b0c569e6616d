import { execFileSync } from "node:child_process";
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { belay, ROOT } from "../support/cli.ts";
import { scratchDirectory } from "../support/scratch.ts";

test("a clone that is made as on Windows keeps the scripts' line ends", () => {
  const checkOut = (files) => {
    const [source, clone] = [scratchDirectory({ ...files, "start.sh": "true\n" }), scratchDirectory()];
    const git = (...args) =>
      execFileSync("git", ["-C", source, "-c", "core.autocrlf=true", ...args], { stdio: "pipe" });
    for (const args of [["init"], ["add", "."], ["checkout-index", "--all", `--prefix=${clone}/`]]) git(...args);
    return readFileSync(join(clone, "start.sh"), "utf8");
  };

  expect(checkOut({})).toBe("true\r\n");
  expect(checkOut({ ".gitattributes": readFileSync(join(ROOT, ".gitattributes")) })).toBe("true\n");
});

test.for([
  ["18.20.4", "delete process.getBuiltinModule"],
  ["20.18.3", ""],
  ["22.2.0", "delete process.getBuiltinModule"],
])("Node %s, which is too old, gets a message and not a crash", async ([version, lack]) => {
  const directory = scratchDirectory({
    "old.cjs": `${lack}; Object.defineProperty(process.versions, "node", { value: "${version}" });`,
  });

  const ended = await belay(["--help"], { env: { NODE_OPTIONS: `--require=${join(directory, "old.cjs")}` } });

  const stderr = `belay: Node ${version} is too old; install 20.19, or 22.3 or later\n`;
  expect(ended).toMatchObject({ code: 1, stderr });
});

test("a setpriv that lacks util-linux's options is named as the cause", async () => {
  const directory = scratchDirectory({ setpriv: "#!/bin/sh\nexit 1\n" });
  chmodSync(join(directory, "setpriv"), 0o755);

  const ended = await belay(["up", "--port", "0"], { env: { PATH: `${directory}:${process.env.PATH}` } });

  expect(ended).toMatchObject({ code: 1, stderr: expect.stringContaining("is BusyBox's; install that of util-linux") });
});
