import { hash, randomBytes } from "node:crypto";
import { BelayError, type Handlers, newId, type Token, type tokenOperations } from "@belay/protocol";
import type { StoreContext } from "./context.ts";
import { findSession } from "./sessions/session-records.ts";

const COLUMNS = 'id, actor, session_id as "sessionId", read_only as "readOnly", expires_at as "expiresAt"';

export const tokenHandlers: Handlers<typeof tokenOperations, StoreContext> = {
  async createToken({ db }, { actor, sessionId = null, readOnly, expiresInSeconds }) {
    if (sessionId) await findSession(db, { sessionId, actor });
    const [id, token] = [newId("tok"), `belay_${randomBytes(32).toString("base64url")}`];
    const expiresAt = expiresInSeconds ? new Date(Date.now() + expiresInSeconds * 1000).toISOString() : null;
    await db.rows(
      "insert into tokens (id, secret_hash, actor, session_id, read_only, expires_at) values ($1, $2, $3, $4, $5, $6)",
      [id, hash("sha256", token), actor, sessionId, readOnly, expiresAt],
    );
    return { id, token, actor, sessionId, readOnly, expiresAt };
  },

  async revokeToken({ db }, { tokenId }) {
    if ((await db.rows("delete from tokens where id = $1 returning 1", [tokenId])).length === 0)
      throw new BelayError("not_found", `there is no token ${tokenId}`);
    return {};
  },

  async authenticate({ db }, { token }) {
    const [found] = await db.rows<Token>(`select ${COLUMNS} from tokens where secret_hash = $1`, [
      hash("sha256", token),
    ]);
    if (!found) throw new BelayError("unauthenticated", "the token is unknown or has been revoked");
    if (found.expiresAt && Date.parse(found.expiresAt) <= Date.now())
      throw new BelayError("unauthenticated", `the token expired at ${found.expiresAt}; ask for a new one`);
    return found;
  },
};
