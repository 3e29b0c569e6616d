import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";

const run = promisify(execFile);
const DEBIAN_KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg";

export interface PackageRequest {
  name: string;
  /** On these Debian releases the package is too old, so it comes from `suite` instead, without its dependencies. */
  backport?: { on: string[]; suite: string };
}

/**
 * Unpacks a package from the system's own apt sources under `prefix`, with the dependencies that the system lacks.
 * apt works on private state, so this needs no root and changes nothing else.
 */
export async function unpackPackage({ name, backport }: PackageRequest, prefix: string): Promise<void> {
  await mkdir(dirname(prefix), { recursive: true });
  const scratch = await mkdtemp(`${prefix}.partial-`);
  try {
    const [lists, archives, tree] = [join(scratch, "lists"), join(scratch, "archives"), join(scratch, "tree")];
    for (const directory of [lists, archives]) await mkdir(join(directory, "partial"), { recursive: true });
    const settings = [
      `Dir::State::Lists=${lists}`,
      `Dir::Cache=${scratch}`,
      `Dir::Cache::archives=${archives}`,
      "Debug::NoLocking=1",
      "Acquire::Retries=3",
    ];
    const apt = (...args: string[]): Promise<{ stdout: string }> =>
      run("apt-get", [...settings.flatMap((setting) => ["-o", setting]), "-qq", ...args], { cwd: archives });

    const codename = /^VERSION_CODENAME="?(\w+)/m.exec(await readFile("/etc/os-release", "utf8"))?.[1] ?? "";
    if (backport?.on.includes(codename)) {
      const targets = await apt("indextargets", "--no-release-info", "--format", "$(REPO_URI)", `Release: ${codename}`);
      const sources = join(scratch, "sources.list");
      await writeFile(
        sources,
        `deb [signed-by=${DEBIAN_KEYRING}] ${targets.stdout.split("\n")[0]} ${backport.suite} main\n`,
      );
      settings.push(`Dir::Etc::SourceList=${sources}`, "Dir::Etc::SourceParts=-", "Dir::State::status=/dev/null");
      await apt("update");
      await apt("download", name);
    } else {
      // One broken source among many fails the update, and the download says whether that mattered.
      await Promise.allSettled([apt("update")]);
      await apt("install", "--download-only", "--no-install-recommends", "--reinstall", "--yes", name);
    }
    for (const file of await readdir(archives))
      if (file.endsWith(".deb")) await run("dpkg-deb", ["-x", join(archives, file), tree]);
    await rename(tree, prefix).catch((error: unknown) => {
      // Another process may have been quicker.
      if (!existsSync(prefix)) throw error;
    });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
