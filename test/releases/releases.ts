import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import type { Answer } from "./answers.ts";
import type { Stored } from "./record/scenario.ts";
import type { Document } from "./surface/shape.ts";

/** A folder for each release, named after its commit. What is in one never changes. */
export const RECORDED = fileURLToPath(new URL("recorded", import.meta.url));

export const FILES = { record: "record.json.gz", backup: "backup.tar.gz", dataFolder: "data-folder.tar.gz" };
/** In the data folder's archive, this stands for Postgres's own files, which only one major version can read. */
export const DUMP = "postgres.sql";

export interface ReleaseRecord {
  surface: Record<string, Document>;
  migrations: string[];
  secretKey: string;
  stored: Stored;
  answers: Answer[];
}

export function recordedReleases(): (ReleaseRecord & Record<"commit" | "backup" | "dataFolder", string>)[] {
  const commits = existsSync(RECORDED) ? readdirSync(RECORDED) : [];
  if (commits.length === 0) throw new Error("no release is recorded; run `npm run release:record -- <commit>`");
  return commits.map((commit) => ({
    ...JSON.parse(gunzipSync(readFileSync(join(RECORDED, commit, FILES.record))).toString()),
    commit,
    backup: join(RECORDED, commit, FILES.backup),
    dataFolder: join(RECORDED, commit, FILES.dataFolder),
  }));
}
