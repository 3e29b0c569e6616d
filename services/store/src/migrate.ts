import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { BelayError } from "@belay/protocol";
import { runner } from "node-pg-migrate";
import type { Database, Sql } from "./db/database.ts";

const MIGRATIONS = fileURLToPath(new URL("../migrations", import.meta.url));

/** Brings the schema up to date, or on by `count` migrations, in one transaction. Replicas that start together take turns. */
export async function migrate(db: Database, count?: number): Promise<void> {
  refuseNewer("this database", await appliedMigrations(db));
  const client = await db.pool.connect().catch(db.failures.rethrow);
  try {
    await client.query("set lock_timeout = 0");
    await runner({
      dbClient: client,
      dir: MIGRATIONS,
      direction: "up",
      count,
      migrationsTable: "migrations",
      singleTransaction: true,
      advisoryLockMode: "wait",
      log: () => {},
    });
  } finally {
    client.release(true);
  }
}

export async function appliedMigrations(sql: Sql): Promise<string[]> {
  if ((await sql.rows("select where to_regclass('migrations') is not null")).length === 0) return [];
  return (await sql.rows<{ name: string }>("select name from migrations order by id")).map(({ name }) => name);
}

export function refuseNewer(what: string, applied: string[]): void {
  const known = readdirSync(MIGRATIONS).map((file) => file.replace(/\.sql$/, ""));
  const unknown = applied.filter((name) => !known.includes(name));
  if (unknown.length > 0)
    throw new BelayError(
      "conflict",
      `${what} was written by a newer release of Belay (it has the migration ${unknown.join(", ")}); upgrade Belay to open it`,
    );
}
