import {
  BelayError,
  CONNECTORS_PER_ACTOR,
  type Connector,
  type connectorOperations,
  type Handlers,
  type OpenConnector,
} from "@belay/protocol";
import { toPage } from "../db/database.ts";
import { CONNECTORS_OF_SESSION, findSession } from "../records/session-records.ts";
import { type Binding, type Sealing, seal, unseal } from "./sealing.ts";

const COLUMNS =
  'seq, actor, tenant_id as "tenantId", name, base_url as "baseUrl", header_names as "headerNames", allow, variable, updated_at as "updatedAt"';

type Row = Connector & { seq: number };
type Secrets = Pick<OpenConnector, "headers">;

const view = ({ seq: _, ...connector }: Row): Connector => connector;

export const connectorHandlers: Handlers<typeof connectorOperations, Sealing> = {
  async putConnector(parts, { actor, tenantId, name, headers, allow, ...request }) {
    const baseUrl = new URL(request.baseUrl).href.replace(/\/+$/, "");
    const sealed = await seal(parts, bindingOf(tenantId, actor, baseUrl), { headers });
    return parts.db.transaction(async (tx) => {
      const [row] = await tx.rows<Row & { others: number }>(
        `insert into connectors (actor, name, base_url, allow, header_names, sealed, tenant_id)
         values ($1, $2, $3, $4, $5, $6, $7)
         on conflict (actor, variable, coalesce(tenant_id, '')) do update
           set base_url = $3, allow = $4, header_names = $5, sealed = $6, updated_at = now() where connectors.name = $2
         returning ${COLUMNS},
           (select count(*) from connectors where actor = $1 and tenant_id is not distinct from $7 and name <> $2) as others`,
        [actor, name, baseUrl, JSON.stringify(allow), Object.keys(headers), sealed, tenantId],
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
      `select ${COLUMNS} from connectors
       where actor = $1 and tenant_id is not distinct from $4 and seq > $2 order by seq limit $3`,
      [request.actor, request.after ?? 0, request.limit + 1, request.tenantId],
    );
    return toPage(rows, request, view);
  },

  async deleteConnector({ db }, { actor, tenantId, name }) {
    const deleted = await db.rows(
      "delete from connectors where actor = $1 and name = $2 and tenant_id is not distinct from $3 returning 1",
      [actor, name, tenantId],
    );
    if (deleted.length === 0) throw missing(actor, name);
    return {};
  },

  async openConnector(parts, { sessionId, name }) {
    const { actor } = await findSession(parts.db, { sessionId });
    const [row] = await parts.db.rows<Pick<Row, "baseUrl" | "allow" | "tenantId"> & { sealed: string }>(
      `select base_url as "baseUrl", allow, sealed, c.tenant_id as "tenantId"
       from sessions s join workspaces w on w.id = s.workspace_id, lateral ${CONNECTORS_OF_SESSION} c
       where s.id = $1 and c.name = $2`,
      [sessionId, name],
    );
    if (!row) throw missing(actor, name);
    const { baseUrl, allow, sealed, tenantId } = row;
    const binding = bindingOf(tenantId ?? undefined, actor, baseUrl);
    return { baseUrl, allow, headers: (await unseal<Secrets>(parts, binding, sealed, `connector ${name}`)).headers };
  },
};

function bindingOf(tenantId: string | undefined, actor: string, baseUrl: string): Binding {
  return { purpose: "connectors", issuer: tenantId, subject: actor, audience: baseUrl };
}

function missing(actor: string, name: string): BelayError {
  return new BelayError("not_found", `${actor} has no connector named ${name}`);
}
