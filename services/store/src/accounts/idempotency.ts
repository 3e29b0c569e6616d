import { type Handlers, type idempotencyOperations, KEY_HOLD_MS, type KeyClaim } from "@belay/protocol";
import type { Housekeeping, Reading } from "../db/parts.ts";
import { forgetExpiredTokens } from "./tokens.ts";

const KEY_LIFETIME = "24 hours";
const SWEEP_INTERVAL_MS = 60_000;

interface KeyRow {
  fingerprint: string;
  holder: string;
  held: boolean;
  answered: boolean;
  sealed: string | null;
}

export const idempotencyHandlers: Handlers<typeof idempotencyOperations, Reading> = {
  async claimKey({ db }, { key, fingerprint, holder }) {
    const fresh = await db.rows(
      `insert into idempotency_keys (key, fingerprint, holder, held_until)
       values ($1, $2, $3, now() + $4 * interval '1 millisecond') on conflict do nothing returning 1`,
      [key, fingerprint, holder, KEY_HOLD_MS],
    );
    if (fresh.length > 0) return { state: "claimed" };
    const [row] = await db.rows<KeyRow>(
      `select fingerprint, holder, held_until > now() as held, answered, sealed
       from idempotency_keys left join idempotent_answers using (key) where key = $1`,
      [key],
    );
    // A key that was released between the two statements is claimed at the next try.
    return row ? standing(row, { fingerprint, holder }) : { state: "busy" };
  },

  async holdKey({ db }, { key, holder, forMs }) {
    await db.rows(
      "update idempotency_keys set held_until = now() + $3 * interval '1 millisecond' where key = $1 and holder = $2",
      [key, holder, forMs],
    );
    return {};
  },

  async answerKey({ db }, { key, holder, sealed, concerns }) {
    // Where two are named, the newer is the one that the request made.
    await db.rows(
      `with answered as (update idempotency_keys set answered = true where key = $1 and holder = $2 and not answered returning key)
       insert into idempotent_answers (key, sealed, workspace_id, session_id)
       select key, $3, (select id from workspaces where id = any($4) order by seq desc limit 1 for key share),
                       (select id from sessions where id = any($4) order by seq desc limit 1 for key share)
       from answered`,
      [key, holder, sealed, concerns],
    );
    return {};
  },

  async releaseKey({ db }, { key, holder }) {
    await db.rows("delete from idempotency_keys where key = $1 and holder = $2", [key, holder]);
    return {};
  },
};

function standing(row: KeyRow, attempt: Pick<KeyRow, "fingerprint" | "holder">): KeyClaim {
  if (row.fingerprint !== attempt.fingerprint) return { state: "mismatched" };
  if (row.answered) return row.sealed ? { state: "answered", sealed: row.sealed } : { state: "erased" };
  if (row.holder === attempt.holder) return { state: "claimed" };
  return { state: row.held ? "busy" : "abandoned" };
}

async function forgetOldKeys({ db }: Reading): Promise<void> {
  await db.rows("delete from idempotency_keys where created_at < now() - $1::interval", [KEY_LIFETIME]);
}

export const idempotencyChores: Housekeeping<Reading>[] = [
  { name: "forgetting old idempotency keys", intervalMs: SWEEP_INTERVAL_MS, pass: forgetOldKeys },
  { name: "forgetting expired tokens", intervalMs: SWEEP_INTERVAL_MS, pass: forgetExpiredTokens },
];
