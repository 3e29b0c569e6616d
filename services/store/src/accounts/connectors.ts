import { hkdfSync } from "node:crypto";
import {
  BelayError,
  CONNECTORS_PER_ACTOR,
  type Connector,
  type connectorOperations,
  type Handlers,
  type OpenConnector,
} from "@belay/protocol";
import { EncryptJWT, jwtDecrypt } from "jose";
import { toPage } from "../db/database.ts";
import type { Reading } from "../db/parts.ts";
import { findSession } from "../records/session-records.ts";

const COLUMNS =
  'seq, actor, name, base_url as "baseUrl", header_names as "headerNames", allow, variable, updated_at as "updatedAt"';

interface Sealing extends Reading {
  secretKey: string | undefined;
}

type Row = Connector & { seq: number };
type Secrets = Pick<OpenConnector, "headers">;

const view = ({ seq: _, ...connector }: Row): Connector => connector;

export const connectorHandlers: Handlers<typeof connectorOperations, Sealing> = {
  async putConnector(parts, { actor, name, headers, allow, ...request }) {
    const baseUrl = new URL(request.baseUrl).href.replace(/\/+$/, "");
    // Bound to their owner and their destination, the secrets are of no use in another row, or in an altered one.
    const sealed = await new EncryptJWT({ headers })
      .setProtectedHeader({ alg: "dir", enc: "A256GCM" })
      .setSubject(actor)
      .setAudience(baseUrl)
      .encrypt(keyOf(parts));
    return parts.db.transaction(async (tx) => {
      const [row] = await tx.rows<Row & { others: number }>(
        `insert into connectors (actor, name, base_url, allow, header_names, sealed) values ($1, $2, $3, $4, $5, $6)
         on conflict (actor, variable) do update
           set base_url = $3, allow = $4, header_names = $5, sealed = $6, updated_at = now() where connectors.name = $2
         returning ${COLUMNS}, (select count(*) from connectors where actor = $1 and name <> $2) as others`,
        [actor, name, baseUrl, JSON.stringify(allow), Object.keys(headers), sealed],
      );
      if (!row)
        throw new BelayError(
          "conflict",
          `${name} would share its variable with another connector of ${actor}; choose a name that differs in more than case and hyphens`,
        );
      const { others, ...connector } = row;
      if (others >= CONNECTORS_PER_ACTOR)
        throw new BelayError("too_large", `${actor} already has ${CONNECTORS_PER_ACTOR} connectors; delete one first`);
      return view(connector);
    });
  },

  async listConnectors({ db }, request) {
    const rows = await db.rows<Row>(
      `select ${COLUMNS} from connectors where actor = $1 and seq > $2 order by seq limit $3`,
      [request.actor, request.after ?? 0, request.limit + 1],
    );
    return toPage(rows, request, view);
  },

  async deleteConnector({ db }, { actor, name }) {
    const deleted = await db.rows("delete from connectors where actor = $1 and name = $2 returning 1", [actor, name]);
    if (deleted.length === 0) throw missing(actor, name);
    return {};
  },

  async openConnector(parts, { sessionId, name }) {
    const { actor } = await findSession(parts.db, { sessionId });
    const [row] = await parts.db.rows<Omit<OpenConnector, "headers"> & { sealed: string }>(
      'select base_url as "baseUrl", allow, sealed from connectors where actor = $1 and name = $2',
      [actor, name],
    );
    if (!row) throw missing(actor, name);
    const { baseUrl, allow, sealed } = row;
    const { payload } = await jwtDecrypt<Secrets>(sealed, keyOf(parts), { subject: actor, audience: baseUrl }).catch(
      () => {
        throw new BelayError(
          "conflict",
          `connector ${name} cannot be decrypted; restore the BELAY_SECRET_KEY that it was saved under, or save it again`,
        );
      },
    );
    return { baseUrl, allow, headers: payload.headers };
  },
};

function keyOf({ secretKey }: Sealing): Uint8Array {
  if (!secretKey)
    throw new BelayError(
      "invalid_request",
      "connectors are encrypted, so the store needs a secretKey (BELAY_SECRET_KEY)",
    );
  return new Uint8Array(hkdfSync("sha256", secretKey, "", "belay connectors", 32));
}

function missing(actor: string, name: string): BelayError {
  return new BelayError("not_found", `${actor} has no connector named ${name}`);
}
