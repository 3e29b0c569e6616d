import type { Handlers, Place, PlaceKind, placeOperations } from "@belay/protocol";
import type { Reading } from "../db/parts.ts";
import { IS_GRANTED } from "./session-records.ts";

const SESSION_OF: Record<PlaceKind, string> = {
  session: "$1",
  execution: "(select session_id from executions where id = $1)",
  approval: "(select session_id from approvals where id = $1)",
};

export const placeHandlers: Handlers<typeof placeOperations, Reading> = {
  async locate({ db }, { kind, id }) {
    const [place] = await db.rows<Place>(
      `select s.workspace_id as "workspaceId", s.id as "sessionId", s.actor, ${IS_GRANTED} as granted
       from sessions s where s.id = ${SESSION_OF[kind]}`,
      [id],
    );
    return place ?? null;
  },
};
