import { hash, randomBytes } from "node:crypto";
import {
  BelayError,
  type Handlers,
  newId,
  SUBSCRIBER_TOKEN_PREFIX,
  type Subscriber,
  type subscriberOperations,
} from "@belay/protocol";
import type { StoreContext } from "./context.ts";
import { toPage } from "./database.ts";

const COLUMNS = 'id, name, types, consumer, created_at as "createdAt"';

export const subscriberHandlers: Handlers<typeof subscriberOperations, StoreContext> = {
  async createSubscriber({ db }, { name, types }) {
    const token = SUBSCRIBER_TOKEN_PREFIX + randomBytes(32).toString("base64url");
    const [created] = await db.rows<Subscriber>(
      `insert into subscribers (id, name, types, secret_hash) values ($1, $2, $3, $4)
       on conflict (name) do nothing returning ${COLUMNS}`,
      [newId("sub"), name, types && [...new Set(types)], hash("sha256", token)],
    );
    if (!created)
      throw new BelayError("conflict", `there is already a subscriber ${name}; revoke it, or choose another name`);
    return { ...created, token };
  },

  async listSubscribers({ db }, page) {
    const rows = await db.rows<Subscriber & { seq: number }>(
      `select seq, ${COLUMNS} from subscribers where seq > $1 order by seq limit $2`,
      [page.after ?? 0, page.limit + 1],
    );
    return toPage(rows, page, ({ seq: _, ...subscriber }) => subscriber);
  },

  async revokeSubscriber({ db }, { subscriberId }) {
    if ((await db.rows("delete from subscribers where id = $1 returning 1", [subscriberId])).length === 0)
      throw new BelayError("not_found", `there is no subscriber ${subscriberId}`);
    return {};
  },

  async authenticateSubscriber({ db }, { token }) {
    const [found] = await db.rows<Subscriber>(`select ${COLUMNS} from subscribers where secret_hash = $1`, [
      hash("sha256", token),
    ]);
    if (!found) throw new BelayError("unauthenticated", "the token is unknown or has been revoked");
    return found;
  },
};
