import { hash, randomBytes } from "node:crypto";
import { BelayError, type Handlers, newId, type Token, type tokenOperations } from "@belay/protocol";
import { toPage } from "../db/database.ts";
import type { Reading } from "../db/parts.ts";
import { findSession } from "../records/session-records.ts";

/** For this long, a caller is told that its token expired rather than that it is unknown. */
const EXPIRED_TOKEN_MEMORY = "7 days";
const COLUMNS =
  'id, actor, tenant_id as "tenantId", can, session_id as "sessionId", read_only as "readOnly", expires_at as "expiresAt", created_at as "createdAt"';

export const tokenHandlers: Handlers<typeof tokenOperations, Reading> = {
  async createToken({ db }, { actor = "", tenantId, can, sessionId, readOnly, expiresInSeconds }) {
    if (sessionId) await findSession(db, { sessionId, actor, tenantId });
    const token = `belay_${randomBytes(32).toString("base64url")}`;
    const expiresAt = expiresInSeconds && new Date(Date.now() + expiresInSeconds * 1000);
    const [issued] = await db.rows<Token>(
      `insert into tokens (id, secret_hash, actor, session_id, read_only, expires_at, tenant_id, can)
       values ($1, $2, $3, $4, $5, $6, $7, $8) returning ${COLUMNS}`,
      [newId("tok"), hash("sha256", token), actor, sessionId, readOnly, expiresAt, tenantId, can && [...new Set(can)]],
    );
    return { ...(issued as Token), token };
  },

  async listTokens({ db }, { actor, tenantId, ...page }) {
    const rows = await db.rows<Token & { seq: number }>(
      `select seq, ${COLUMNS} from tokens
       where ($1::text is null or actor = $1) and ($4::text is null or tenant_id = $4) and seq < $2 order by seq desc limit $3`,
      [actor, page.after ?? Number.MAX_SAFE_INTEGER, page.limit + 1, tenantId],
    );
    return toPage(rows, page, ({ seq, ...token }) => token);
  },

  async revokeToken({ db }, { tokenId, tenantId }) {
    const text = "delete from tokens where id = $1 and ($2::text is null or tenant_id = $2) returning 1";
    if ((await db.rows(text, [tokenId, tenantId])).length === 0)
      throw new BelayError("not_found", `there is no token ${tokenId}`);
    return {};
  },

  async authenticate({ db }, request) {
    const [found] = await ("token" in request
      ? db.rows<Token>(`select ${COLUMNS} from tokens where secret_hash = $1`, [hash("sha256", request.token)])
      : db.rows<Token>(`select ${COLUMNS} from tokens where id = $1`, [request.tokenId]));
    if (!found) throw new BelayError("unauthenticated", "the token is unknown or has been revoked");
    if (found.expiresAt && Date.parse(found.expiresAt) <= Date.now())
      throw new BelayError("unauthenticated", `the token expired at ${found.expiresAt}; ask for a new one`);
    if ((found.tenantId || found.can) && !request.heedsTenants)
      throw new BelayError(
        "unauthenticated",
        "this gateway is too old for a token with `tenantId` or `can`; upgrade it",
      );
    return found;
  },
};

export async function forgetExpiredTokens({ db }: Reading): Promise<void> {
  await db.rows("delete from tokens where expires_at < now() - $1::interval", [EXPIRED_TOKEN_MEMORY]);
}
