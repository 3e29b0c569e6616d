import { hash } from "node:crypto";
import { BelayError, type Handlers, newEvent, newId, type sessionOperations } from "@belay/protocol";
import { toPage } from "../db/database.ts";
import type { Following, Writing } from "../db/parts.ts";
import { findAgent } from "../records/agent-records.ts";
import {
  findSession,
  IS_GRANTED,
  lockSession,
  originOf,
  SELECT_SESSIONS,
  type SessionRow,
  TITLE_CHARS,
  viewSession,
} from "../records/session-records.ts";
import { openWorkspace } from "../records/workspace-records.ts";
import { forkSession } from "./fork.ts";
import { keyedSession } from "./session-keys.ts";

export const sessionHandlers: Handlers<Omit<typeof sessionOperations, "deleteSession">, Writing & Following> = {
  async createSession({ db, outbox, archiver }, request) {
    if (request.key) await archiver.catchUp();
    return db.transaction(async (tx) => {
      const { workspaceId, actor, agentId, budgetUsd, blockedTools } = request;
      const { access, head } = await openWorkspace(tx, request);
      if (agentId) await findAgent(tx, agentId);
      return keyedSession(tx, request, async () => {
        const draft = request.draft ?? (access.has("propose") && !access.has("commit"));
        const sessionId = newId("ses");
        await tx.rows(
          `insert into sessions (id, workspace_id, actor, agent_id, budget_usd, blocked_tools, draft_base, draft_head, first_head)
         values ($1, $2, $3, $4, $5, $6, $7, $7, $8)`,
          [sessionId, workspaceId, actor, agentId, budgetUsd, blockedTools, draft ? head : null, head],
        );
        const session = await findSession(tx, { sessionId });
        outbox.announce(tx, newEvent(originOf(session), "session.created", { draft }));
        return viewSession(session);
      });
    });
  },

  forkSession,

  async getSession({ db, archiver }, request) {
    await archiver.catchUp();
    return viewSession(await findSession(db, request));
  },

  async listSessions({ db, archiver }, { workspaceId, actor, onlyGranted = false, ...page }) {
    await archiver.catchUp();
    const rows = await db.rows<SessionRow>(
      `${SELECT_SESSIONS} where ($1::text is null or s.workspace_id = $1) and ($2::text is null or s.actor = $2) and s.seq < $3
         and (not $5 or ${IS_GRANTED})
       order by s.seq desc limit $4`,
      [workspaceId, actor, page.after ?? Number.MAX_SAFE_INTEGER, page.limit + 1, onlyGranted],
    );
    return toPage(rows, page, viewSession);
  },

  postMessage: ({ db, outbox }, { messageId, text, ...request }) =>
    db.transaction(async (tx) => {
      const session = await lockSession(tx, request);
      await openWorkspace(tx, originOf(session));
      const identity = [messageId, session.id, hash("sha256", text, "buffer")];
      const insert =
        "insert into messages (id, session_id, text_hash) values ($1, $2, $3) on conflict do nothing returning 1";
      if ((await tx.rows(insert, identity)).length === 0) {
        const same = await tx.rows("select from messages where (id, session_id, text_hash) = ($1, $2, $3)", identity);
        if (same.length > 0) return { messageId };
        throw new BelayError("conflict", `${messageId} already stands for another message; use a new idempotency key`);
      }
      await tx.rows(
        `update sessions set last_message_id = $2, title = coalesce(title, left($3, ${TITLE_CHARS})), updated_at = now() where id = $1`,
        [
          session.id,
          messageId,
          text
            .trim()
            .slice(0, 4 * TITLE_CHARS)
            .replace(/\s+/g, " "),
        ],
      );
      outbox.announce(tx, newEvent(originOf(session), "message.received", { messageId, text }));
      return { messageId };
    }),

  abortRun: ({ db, outbox }, request) =>
    db.transaction(async (tx) => {
      outbox.announce(tx, newEvent(originOf(await lockSession(tx, request)), "abort.requested", {}));
      const open = await tx.rows<{ id: string }>(
        `select id from executions where session_id = $1 and run_id is null
           and status in ('queued', 'awaiting_approval', 'running') order by seq desc`,
        [request.sessionId],
      );
      return { executionIds: open.map(({ id }) => id) };
    }),

  setModel: ({ db, outbox }, { provider, model, ...request }) =>
    db.transaction(async (tx) => {
      outbox.announce(tx, newEvent(originOf(await lockSession(tx, request)), "model.changed", { provider, model }));
      return {};
    }),
};
