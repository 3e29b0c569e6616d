import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { CLEAN_ENVIRONMENT, ROOT } from "../support/cli.ts";
import { BASE_IMAGE, needDocker, startDocker } from "../support/docker.ts";
import { scratchDirectory } from "../support/scratch.ts";
import { composePlugin, makeImages } from "./containers/images.ts";

const plugin = (await needDocker("Compose")) && (await composePlugin());

// Published ports exist only in the engine's network, so the tests in containers/ run there, in a vitest of their own.
test.runIf(plugin)(
  "docker-compose.yml works, and so does the suite on servers in containers",
  { timeout: 900_000 },
  async () => {
    const engine = await startDocker();
    onTestFinished(() => engine.stop());
    const plugins = join(engine.environment.DOCKER_CONFIG, "cli-plugins");
    mkdirSync(plugins, { recursive: true });
    symlinkSync(plugin, join(plugins, "docker-compose"));
    const env = {
      ...CLEAN_ENVIRONMENT,
      ...engine.environment,
      ...(await makeImages(engine)),
      HOME: scratchDirectory(),
      NO_COLOR: "1",
      DOCKER_SOCKET: engine.socket,
      DOCKER_BUILDKIT: "0",
      BELAY_SANDBOX_IMAGE: BASE_IMAGE,
      TESTCONTAINERS_RYUK_DISABLED: "true",
    };

    // An empty /run leaves testcontainers no other engine to fall back on.
    const alone = ["unshare", "--mount", "sh", "-c", 'mount -t tmpfs run /run && exec "$@"', "sh"];
    const vitest = [
      join(ROOT, "node_modules/.bin/vitest"),
      "run",
      "--project=containers",
      "--maxWorkers=1",
      "--reporter=verbose",
    ];
    const child = spawn("setpriv", ["--pdeathsig=KILL", ...engine.enterNetwork, ...alone, ...vitest], {
      cwd: ROOT,
      env,
      stdio: ["ignore", "inherit", "inherit"],
    });
    expect((await once(child, "exit"))[0]).toBe(0);
  },
);
