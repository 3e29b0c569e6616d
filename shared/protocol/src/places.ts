import { z } from "zod";
import { repeatable } from "./operation.ts";
import { Id } from "./values.ts";

const PlaceKind = z.enum(["session", "execution", "approval"]);
export type PlaceKind = z.infer<typeof PlaceKind>;

/** Where something lies, and whose it is. */
export const Place = z.object({
  workspaceId: Id,
  sessionId: Id,
  actor: z.string(),
  /** The workspace's permissions still name the actor. */
  granted: z.boolean(),
});
export type Place = z.infer<typeof Place>;

export const placeOperations = {
  locate: repeatable("store.locate", z.object({ kind: PlaceKind, id: Id }), Place.nullable()),
};
