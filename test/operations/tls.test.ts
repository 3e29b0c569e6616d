import { chownSync, statSync } from "node:fs";
import { join } from "node:path";
import { connectBus } from "@belay/bus";
import { PostgresWorkspaceStore } from "@belay/store";
import { expect, onTestFinished, test } from "vitest";
import { scratchDirectory, sql } from "../support/scratch.ts";
import { startNats, startPostgres } from "../support/servers.ts";
import { makeCertificate } from "./certificate.ts";

test("tls:// refuses a NATS that offers no TLS", async () => {
  const nats = await startNats(scratchDirectory());
  onTestFinished(() => nats.daemon.stop());

  await expect(connectBus({ servers: nats.url.replace("nats:", "tls:") })).rejects.toThrow(/tls/i);
});

test("sslmode=verify-full reaches Postgres over TLS, and refuses it without TLS or under an unknown authority", async () => {
  const directory = scratchDirectory();
  const { url, daemon } = await startPostgres(directory);
  onTestFinished(() => daemon.stop());
  const data = join(directory, "postgres/data");
  const { cert, key } = makeCertificate(data);
  chownSync(key, statSync(data).uid, statSync(data).gid);
  const check = (query) => {
    const store = new PostgresWorkspaceStore({ databaseUrl: `${url}?sslmode=verify-full${query}` });
    return store.checkStore({}).finally(() => store.close());
  };

  await expect(check(`&sslrootcert=${cert}`)).rejects.toThrow("does not support SSL");
  await sql(url, "alter system set ssl = on");
  await sql(url, "select pg_reload_conf()");

  await expect.poll(() => check(`&sslrootcert=${cert}`)).toEqual({});
  await expect(check("")).rejects.toThrow(/self.signed certificate/);
});
