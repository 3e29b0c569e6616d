import { spawnSync } from "node:child_process";
import { tmpdir } from "node:os";
import { join } from "node:path";

const isRoot = process.getuid() === 0;

/**
 * Says aloud that `what` goes untested and how to change that, and returns false. With BELAY_TEST_EVERYTHING set, as it
 * is in CI, it throws instead.
 */
export function cannotTest(what, fix) {
  const message = `${what} cannot be tested here. ${fix}`;
  if (process.env.BELAY_TEST_EVERYTHING) throw new Error(message);
  process.stderr.write(`\nSKIPPED: ${message}\n`);
  return false;
}

export function needRoot(what) {
  return isRoot || cannotTest(what, "It needs root: sudo env PATH=$PATH npm test");
}

/** Whether these Debian packages are there, after installing those that are missing if this user may. */
export function needPackages(what, packages) {
  const installed = (name) =>
    spawnSync("dpkg", ["--status", name], { encoding: "utf8" }).stdout?.includes("ok installed");
  const missing = packages.filter((name) => !installed(name)).join(" ");
  if (!missing) return true;
  const install = `apt-get install -y --no-install-recommends ${missing}`;
  if (!isRoot) return cannotTest(what, `Run: sudo ${install}`);

  process.stderr.write(`Installing ${missing}\n`);
  // Test files run side by side, and apt fails rather than waits when another has its lists.
  const lock = join(tmpdir(), "belay-test-apt.lock");
  const { status, stderr } = spawnSync("flock", [lock, "sh", "-c", `apt-get update -qq && ${install} -qq`], {
    env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
    encoding: "utf8",
  });
  return status === 0 || cannotTest(what, `\`${install}\` failed: ${stderr}`);
}
