import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, inject, test, vi } from "vitest";
import { ROOT } from "../support/cli.ts";
import { useStack } from "../support/stack.ts";
import { needRoot } from "../support/system.ts";
import { contract } from "./contract/contract.ts";

/** Lends `nobody` the project, Node and bubblewrap, which may all be under root's home, and runs the command as that user. */
const AS_NOBODY = `
  mkdir -p project; touch node bwrap
  mount --bind "$1" project; mount --bind "$2" node; mount --bind "$3" bwrap; shift 3
  exec setpriv --reuid=65534 --regid=65534 --clear-groups --pdeathsig=TERM ./node project/dist/bin/belay.js "$@"`;

describe.runIf(needRoot("A worker that runs as another user"))("a worker without root", () => {
  const stack = Object.assign(useStack(), { hostPaths: ["/etc/shadow", "/root"], hasCgroups: false });
  const home = mkdtempSync(join(tmpdir(), "belay-nobody-"));
  const asNobody = (args, env = {}) =>
    spawn(
      "unshare",
      ["--mount", "sh", "-euc", AS_NOBODY, "sh", ROOT, process.execPath, inject("bubblewrap"), ...args],
      {
        cwd: home,
        env: { PATH: process.env.PATH, BELAY_SANDBOX: "bubblewrap", BELAY_BUBBLEWRAP: join(home, "bwrap"), ...env },
        stdio: ["ignore", "pipe", "inherit"],
      },
    );
  let worker;

  beforeAll(async () => {
    chmodSync(home, 0o777);
    await stack.running.find(({ name }) => name === "sandbox").stop();
    const { BELAY_NATS_URL } = stack.settings;
    worker = asNobody(["serve", "sandbox"], {
      BELAY_NATS_URL,
      BELAY_LOG_LEVEL: "error",
      BELAY_SANDBOX_ROOT: join(home, "root"),
    });
    await vi.waitUntil(async () => (await stack.admin.services()).data.some(({ pid }) => pid === worker.pid), {
      timeout: 60_000,
    });
  });

  afterAll(async () => {
    if (worker?.kill()) await once(worker, "exit");
    rmSync(home, { recursive: true });
  });

  contract(stack);

  test("belay doctor says which limits are soft", async () => {
    const report = await text(asNobody(["doctor"]).stdout);
    expect(report).toMatch(/^ok +sandbox +bubblewrap ran a command$/m);
    expect(report).toMatch(/^warn +limits +memory is measured/m);
    expect(report).toMatch(/^warn +limits +a CPU limit is rounded up/m);
  });
});
