// `npm run release:record -- <commit>` builds that commit, and records what it offers and what it stores.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir, hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { FILES, RECORDED } from "../releases.ts";
import { makeFixtures } from "./fixtures.ts";

async function record(revision: string | undefined, scratch: string): Promise<void> {
  if (!revision) throw new Error("name the release: npm run release:record -- <commit>");
  const git = (...args: string[]): string => execFileSync("git", args, { encoding: "utf8", stdio: "pipe" }).trim();
  const commit = git("rev-parse", "--verify", `${revision}^{commit}`);
  const home = join(RECORDED, commit.slice(0, 7));
  if (existsSync(home)) throw new Error(`${revision} is recorded already, in ${home}, and a record never changes`);

  const [root, data, out] = ["checkout", "data", "out"].map((name) => join(scratch, name));
  for (const directory of [root, out]) mkdirSync(directory);
  git("archive", "--output", join(scratch, "checkout.tar"), commit);
  execFileSync("tar", ["-xf", "../checkout.tar"], { cwd: root });
  execFileSync("npm", ["run", "--silent", "build"], { cwd: root, stdio: "inherit" });
  writeFileSync(join(out, FILES.record), gzipSync(JSON.stringify(await makeFixtures(root, data, out)), { level: 9 }));

  // A name of a few letters would be found by chance.
  const traces = [scratch, `${homedir()}/`, hostname()].filter((trace) => trace.length > 4);
  for (const name of readdirSync(out)) {
    const bytes = gunzipSync(readFileSync(join(out, name)));
    const trace = traces.find((each) => bytes.includes(each));
    if (trace) throw new Error(`${name} would give away ${trace}, which belongs to this machine`);
  }
  cpSync(out, home, { recursive: true });
  console.log(`Recorded ${revision}. Commit ${home}.`);
}

const scratch = mkdtempSync(join(tmpdir(), "belay-release-"));
try {
  await record(process.argv[2], scratch);
} catch (error) {
  console.error(`release:record: ${error.message}`);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
