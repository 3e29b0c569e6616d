import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { pack } from "tar-stream";
import { afterAll, beforeAll } from "vitest";
import { PostgresWorkspaceStore } from "../../services/store/src/index.ts";
import { scratchDatabase, scratchDirectory } from "../support/scratch.ts";

export const IMPORT = { by: { kind: "import", id: "test" } };

export const grant = (actor, scope, mode) => ({ actor, scope, mode });

/** Runs a script in a directory, with none of the host's git configuration. */
export function sh(cwd, script, input = undefined) {
  const identity = { GIT_AUTHOR_NAME: "a", GIT_COMMITTER_NAME: "a", EMAIL: "a@example.com", GIT_CONFIG_NOSYSTEM: "1" };
  const env = { PATH: process.env.PATH, LC_ALL: "C.UTF-8", ...identity };
  return execFileSync("bash", ["-euc", `umask 022; ${script}`], { cwd, env, input, maxBuffer: 2 ** 30, stdio: "pipe" });
}

/** Every entry under `root`, with its mode and its content's hash or its target. */
export function listing(root, directory = "", found = new Map()) {
  for (const name of readdirSync(join(root, directory)).sort()) {
    const [path, place] = [`${directory}/${name}`, join(root, directory, name)];
    const stats = lstatSync(place);
    const mode = (stats.mode & 0o7777).toString(8);
    if (stats.isSymbolicLink()) found.set(path, `link ${readlinkSync(place)}`);
    else if (stats.isFile()) found.set(path, `file ${mode} ${hash("sha256", readFileSync(place))}`);
    else listing(root, path, found.set(path, `directory ${mode}`));
  }
  return found;
}

/** The directory into which GNU tar has unpacked a workspace. */
export async function exported(client, workspaceId, query = {}) {
  const directory = scratchDirectory();
  const archive = await client.workspaces.exportArchive(workspaceId, query);
  sh(directory, "tar -xp", Buffer.from(await archive.arrayBuffer()));
  return directory;
}

/** A tar of headers, each with its `content`. */
export async function tarOf(...entries) {
  const tar = pack();
  const bytes = buffer(tar);
  for (const { content = "", ...header } of entries) await new Promise((added) => tar.entry(header, content, added));
  tar.finalize();
  return bytes;
}

/** A store with no bus, for the tests of one file. */
export function useStore(options = {}) {
  const embedded = { store: undefined, databaseUrl: "" };
  beforeAll(async () => {
    embedded.databaseUrl = await scratchDatabase();
    embedded.store = new PostgresWorkspaceStore({ databaseUrl: embedded.databaseUrl, ...options });
  });
  afterAll(() => embedded.store.close());
  return embedded;
}

export const failure = (promise) =>
  promise.then(
    (value) => ({ code: "none", value }),
    (error) => error.toJSON?.() ?? Promise.reject(error),
  );
