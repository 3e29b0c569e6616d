import { gzipSync } from "node:zlib";
import { BelayError } from "@belay/protocol";
import { offload } from "@belay/threads";
import { expect, test } from "vitest";
import { judgeCommand } from "../../services/bash-tool/src/approval-policy.thread.ts";
import { readTar } from "../../services/gateway/src/archives/tar-entries.ts";
import { seeded } from "../faults/random.ts";
import { scratchDirectory } from "../support/scratch.ts";
import { sh } from "../workspaces/support.ts";
import { hoard, spin } from "./runaways.thread.ts";

const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 200);
const BLOCK_BYTES = 512;

/** Without this, nearly every change would stop at a header's checksum. */
function mendChecksums(archive) {
  for (let at = 0; at < archive.length; at += BLOCK_BYTES) {
    const block = archive.subarray(at, at + BLOCK_BYTES);
    if (block.toString("latin1", 257, 262) !== "ustar") continue;
    const sum = block.fill(" ", 148, 156).reduce((total, byte) => total + byte, 0);
    block.write(`${sum.toString(8).padStart(6, "0")}\0`, 148);
  }
}

test("a damaged archive is read or refused, and never hangs or fails in another way", async () => {
  const original = sh(
    scratchDirectory(),
    `mkdir d; echo text > d/$(printf 'n%.0s' {1..150}); ln -s d link; truncate -s 1M holes; echo end >> holes
     tar -c -b1 --format=posix --sparse --sort=name --mtime=@0 --pax-option=delete=atime,delete=ctime .`,
  );
  const written = [...original.keys()].filter((at) => original[at] !== 0);
  const endings = new Set();
  for (let seed = 0; seed < ROUNDS; seed++) {
    const { between, chance, pick } = seeded(seed);
    const archive = Buffer.from(original);
    for (let left = between(1, 4); left > 0; left--)
      archive.write(pick([..."0179-xgL5 \n=\0\x80\xff"]), pick(written), "latin1");
    mendChecksums(archive);
    const body = (async function* () {
      yield chance(0.5) ? gzipSync(archive) : archive;
    })();
    const reading = readTar(body, async ({ type, size, bytes }) => {
      let length = 0;
      if (type === "file" && size < 2 ** 24) for await (const chunk of bytes) length += chunk.length;
      expect(length, `seed ${seed}`).toBeLessThanOrEqual(size);
    });
    endings.add(await reading.then(() => "read").catch((error) => (error instanceof BelayError ? "refused" : error)));
  }
  expect(endings).toEqual(new Set(["read", "refused"]));
});

test("whatever follows it, a denied command is never allowed, and no script makes the judge throw", () => {
  const policy = { default: "allow", rules: [{ match: "rm *", action: "deny" }] };
  const pieces = [
    ..."`\"'()[]{}=;|&#\\ \na",
    "$(",
    "$((",
    "<(",
    "<<E\n",
    "eval ",
    "sudo -a ",
    "sh -c ",
    "case ",
    "if ",
  ];
  for (let seed = 0; seed < ROUNDS; seed++) {
    const { between, pick } = seeded(seed);
    const unit = Array.from({ length: between(1, 5) }, () => pick(pieces)).join("");
    expect(judgeCommand(policy, `rm x\n${unit.repeat(between(1, 100))}`), `seed ${seed}`).not.toBe("allow");
  }
});

test("work that passes a thread's time or memory gives nothing, and the threads go on", async () => {
  const source = new URL("./runaways.thread.ts", import.meta.url);
  expect(await offload({ work: spin, from: [source, "spin"], limitMs: 50 })(Number.POSITIVE_INFINITY)).toBeUndefined();
  expect(await offload({ work: hoard, from: [source, "hoard"], limitMs: 100_000 })()).toBeUndefined();
  expect(await offload({ work: spin, from: [source, "spin"], limitMs: 100_000 })(100)).toBe("on a thread");
});
