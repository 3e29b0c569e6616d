import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { pack, sift } from "./folder-upload.ts";

const picked = (files) => Object.entries(files).map(([path, text]) => ({ path, file: new Blob([text]) }));

test.for([
  ["clean", "*.log\nbuild/\n"],
  ["saved on Windows", "\ufeff*.log  \r\nbuild/\r\n"],
])("a folder is sifted as git would, with a .gitignore that is %s", async ([, rules]) => {
  const { kept, leftOut } = await sift(
    picked({
      ".gitignore": rules,
      "a.log": "",
      "A.LOG": "",
      "build/.gitignore": "!*",
      "build/out": "",
      "app/.gitignore": "!keep.log\n/local",
      "app/keep.log": "",
      "app/local": "",
      "app/deep/local": "",
      "app/.env.test": "",
      "app/node_modules/x/index.js": "",
      ".git/HEAD": "",
    }),
  );
  expect(kept.map(({ path }) => path)).toEqual([
    ".gitignore",
    "A.LOG",
    "app/.gitignore",
    "app/keep.log",
    "app/deep/local",
  ]);
  expect(leftOut).toEqual([".git/", "a.log", "app/.env.test", "app/local", "app/node_modules/", "build/"]);
});

test("files are packed below the directory, and a script is executable", async () => {
  const tar = await pack("/in/here", picked({ run: "#!/bin/sh\n", empty: "" }));
  const listing = execFileSync("tar", ["-tv"], { input: Buffer.from(await tar.arrayBuffer()), encoding: "utf8" });
  expect(listing).toMatch(/^-rwxr-xr-x .* in\/here\/run\n-rw-r--r-- .* in\/here\/empty\n$/);
});

test("more than fits in memory is refused before any of it is read", async () => {
  await expect(pack("/", [{ path: "big", file: { size: 2 ** 30 } }])).rejects.toThrow(
    "1 GiB, and 512 MiB is the most at once",
  );
});
