import type { IncomingMessage, ServerResponse } from "node:http";
import type { Events, Roster } from "@belay/bus";
import { type Bash, Id, type Store } from "@belay/protocol";
import type { FastifyBaseLogger, FastifyInstance, RawServerDefault } from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import { z } from "zod";

export type App = FastifyInstance<
  RawServerDefault,
  IncomingMessage,
  ServerResponse,
  FastifyBaseLogger,
  ZodTypeProvider
>;

/** What every group of routes is handed. */
export interface Layers {
  store: Store;
  bash: Bash;
  events: Events;
  roster: Roster;
  /** Aborts when the gateway begins to close. Whatever holds a response open must end on it. */
  closing: AbortSignal;
}

export const WorkspaceParams = z.object({ workspaceId: Id });
export const SessionParams = z.object({ sessionId: Id });
