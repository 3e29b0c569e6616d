import { BelayError, diskFull, messageOf } from "@belay/protocol";
import pg from "pg";

const SqlState = { diskFull: "53100", unreachable: /^(08|57P|25P03)/ };
/** The connection was never made, so the statement surely had no effect. */
const REFUSED = ["ECONNREFUSED", "57P03"];
/** Postgres stops when it cannot write its own log. An outage this soon after a sign of a full disk is put down to that. */
const DISK_FULL_MEMORY_MS = 60_000;

/** Tells a full disk, and a server that cannot be reached and is worth retrying, from a statement that is wrong. */
export class Failures {
  private diskFullAt = Number.NEGATIVE_INFINITY;

  readonly rethrow = (error: unknown): never => {
    const { code = "" } = error as { code?: string };
    const isOutage =
      !(error instanceof pg.DatabaseError) || SqlState.unreachable.test(code) || error.severity === "FATAL";
    const wasFull = Date.now() - this.diskFullAt < DISK_FULL_MEMORY_MS;
    if (code === SqlState.diskFull || (wasFull && REFUSED.includes(code))) {
      this.diskFullAt = Date.now();
      throw diskFull(
        code === SqlState.diskFull ? "Postgres's disk is full" : "Postgres is down since its disk was full",
      );
    }
    if (!isOutage) throw error;
    const cause = wasFull ? ", and its disk was full a moment ago" : "";
    throw new BelayError("unavailable", `Postgres cannot be reached${cause}: ${messageOf(error)}`);
  };
}
