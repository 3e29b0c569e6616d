import { z } from "zod";
import { repeatable } from "./operation.ts";
import { Id, Nothing } from "./values.ts";

/** A key that its holder has not renewed for this long was abandoned in mid-request. */
export const KEY_HOLD_MS = 10_000;

/** `key` is a digest of the caller, the route and the header. `holder` names one attempt at the request. */
const HeldKey = z.object({ key: z.string(), holder: Id });

export const KeyClaim = z.union([
  z.object({ state: z.literal("answered"), sealed: z.string() }),
  z.object({ state: z.enum(["claimed", "busy", "mismatched", "abandoned", "erased"]) }),
]);
export type KeyClaim = z.infer<typeof KeyClaim>;

export const idempotencyOperations = {
  /** The first holder gets `claimed`. A key never passes to another, because its request may have taken effect. */
  claimKey: repeatable("store.idempotency.claim", HeldKey.extend({ fingerprint: z.string() }), KeyClaim),
  holdKey: repeatable("store.idempotency.hold", HeldKey.extend({ forMs: z.number().nonnegative() }), Nothing),
  /** Keeps an encrypted answer until the key expires, or a workspace or session among `concerns` is erased. */
  answerKey: repeatable(
    "store.idempotency.answer",
    HeldKey.extend({ sealed: z.string(), concerns: z.array(Id) }),
    Nothing,
  ),
  /** Frees the key of a request that had no effect. */
  releaseKey: repeatable("store.idempotency.release", HeldKey, Nothing),
};
