import { BelayError, messageOf, type Page, type PageRequest } from "@belay/protocol";
import type { Logger } from "@belay/telemetry";
import pg from "pg";

const POOL_SIZE = 12;
const CONNECT_TIMEOUT_MS = 30_000;
/** Frees the locks of a replica that froze in the middle of a transaction. */
const IDLE_TRANSACTION_MS = 60_000;
const DEADLOCK_ATTEMPTS = 3;
const SqlState = { deadlock: "40P01", unreachable: /^(08|57P|25P03)/ };

export interface Sql {
  /** `text` must be a constant: it is prepared once for each connection. */
  rows<Row>(text: string, values?: unknown[]): Promise<Row[]>;
}

/** Statements run in the order they were given. Those given in one turn of the event loop share a trip to Postgres. */
export interface Transaction extends Sql {
  /** As `rows`, without waiting. If the statement fails, so do the later ones and the commit, with its error. */
  send(text: string, values?: unknown[]): void;
  /** For COPY, and for statements that are not constants. */
  client: pg.PoolClient;
  afterCommit(action: () => void): void;
}

export class Database implements Sql {
  readonly pool: pg.Pool;
  private readonly statementNames = new Map<string, string>();

  /** COPY needs connections that do not `pipeline`. */
  constructor(databaseUrl: string, log: Logger, { pipeline = true } = {}) {
    const types = new pg.TypeOverrides();
    const parseTime = pg.types.getTypeParser(pg.types.builtins.TIMESTAMPTZ);
    types.setTypeParser(pg.types.builtins.INT8, Number);
    types.setTypeParser(pg.types.builtins.TIMESTAMPTZ, (text: string) => (parseTime(text) as Date).toISOString());
    this.pool = new pg.Pool({
      connectionString: databaseUrl,
      max: POOL_SIZE,
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      idle_in_transaction_session_timeout: IDLE_TRANSACTION_MS,
      keepAlive: true,
      pipeline,
      types,
    });
    // A query that was in progress fails by itself; these listeners keep the process alive.
    const lost = (error: Error): void => log.debug({ err: error }, "lost a connection to Postgres");
    this.pool.on("error", lost).on("connect", (client) => client.on("error", lost));
  }

  rows<Row>(text: string, values?: unknown[]): Promise<Row[]> {
    return this.query(this.pool, text, values);
  }

  /** Inside `work`, query through the transaction only: a second connection could exhaust the pool and never come. */
  async transaction<T>(work: (tx: Transaction) => Promise<T>, attempt = 1): Promise<T> {
    const client = await this.pool.connect().catch(rethrow);
    const actions: (() => void)[] = [];
    let unheard: Promise<unknown> = Promise.resolve();
    let broken = false;
    const rows = async <Row>(text: string, values?: unknown[]): Promise<Row[]> => {
      const { stream } = client.connection;
      stream.cork();
      process.nextTick(() => stream.uncork());
      return (await Promise.all([unheard, this.query<Row>(client, text, values)]))[1];
    };
    const send: Transaction["send"] = (text, values) => {
      unheard = rows(text, values);
      unheard.catch(() => {});
    };
    try {
      send("begin");
      if (!client.pipeline) await unheard;
      const result = await work({ client, rows, send, afterCommit: (action) => actions.push(action) });
      await rows("commit");
      for (const action of actions) action();
      return result;
    } catch (error) {
      await client.query("rollback").catch(() => (broken = true));
      if (!(error instanceof pg.DatabaseError) || error.code !== SqlState.deadlock || attempt === DEADLOCK_ATTEMPTS)
        throw error;
    } finally {
      client.release(broken);
    }
    return this.transaction(work, attempt + 1);
  }

  close(): Promise<void> {
    return this.pool.end();
  }

  private async query<Row>(on: pg.Pool | pg.PoolClient, text: string, values: unknown[] = []): Promise<Row[]> {
    const name = this.statementNames.get(text) ?? `belay_${this.statementNames.size}`;
    this.statementNames.set(text, name);
    return (await on.query({ name, text, values }).catch(rethrow)).rows as Row[];
  }
}

/** Tells a server that cannot be reached or refuses the connection, which is worth retrying, from a statement that is wrong. */
export function rethrow(error: unknown): never {
  if (error instanceof pg.DatabaseError && !SqlState.unreachable.test(error.code ?? "") && error.severity !== "FATAL")
    throw error;
  throw new BelayError("unavailable", `Postgres cannot be reached: ${messageOf(error)}`);
}

/** Makes a page from a query that asked for `limit + 1` rows. */
export function toPage<Row extends { seq: number }, T>(
  rows: Row[],
  { limit }: PageRequest,
  view: (row: Row) => T,
): Page<T> {
  const shown = rows.slice(0, limit);
  return { data: shown.map(view), next: rows.length > limit ? String(shown.at(-1)?.seq) : null };
}

export function slicePage<T>(items: T[], { after, limit }: PageRequest): Page<T> {
  const end = Number(after ?? 0) + limit;
  return { data: items.slice(end - limit, end), next: end < items.length ? String(end) : null };
}
