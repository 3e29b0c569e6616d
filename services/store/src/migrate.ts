import { fileURLToPath } from "node:url";
import { runner } from "node-pg-migrate";
import { type Database, rethrow } from "./database.ts";

const MIGRATIONS = fileURLToPath(new URL("../migrations", import.meta.url));

/** Brings the schema up to date in one transaction. Replicas that start together take turns. */
export async function migrate(db: Database): Promise<void> {
  const client = await db.pool.connect().catch(rethrow);
  try {
    await runner({
      dbClient: client,
      dir: MIGRATIONS,
      direction: "up",
      migrationsTable: "migrations",
      singleTransaction: true,
      advisoryLockMode: "wait",
      log: () => {},
    });
  } finally {
    client.release();
  }
}
