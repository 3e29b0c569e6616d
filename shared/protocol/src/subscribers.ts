import { z } from "zod";
import { type EventType, isEventType } from "./events/catalogue.ts";
import { operation, repeatable } from "./operation.ts";
import { InTenant, TenantQuery } from "./tenants.ts";
import { Id, Name, Nothing, pageOf, Time } from "./values.ts";

export const SUBSCRIBER_TOKEN_PREFIX = "belaysub_";
/** Each filtered consumer slows the stream's appends a little. */
export const MAX_DIRECT_SUBSCRIBERS = 50;
const MAX_TYPES = 1000;

const KnownEventType = z.string().refine(isEventType, {
  error: ({ input }) => `there is no event type ${input}`,
}) as z.ZodType<EventType, EventType>;

export const NewSubscriber = z.strictObject({
  // It becomes part of a NATS subject and of the server's configuration.
  name: z
    .string()
    .regex(/^[a-z][a-z0-9-]{0,39}$/, "must be up to 40 lower-case letters, digits and hyphens, starting with a letter"),
  types: z
    .array(KnownEventType)
    .min(1, "must name at least one type; leave it out for all of them")
    .max(MAX_TYPES)
    .optional()
    .describe("The event types that it may read. Left out: all, future ones too."),
  tenantId: Name.optional().describe("It then reads this tenant's events only."),
  direct: z
    .boolean()
    .default(false)
    .describe("Also keep a durable NATS consumer for it. For the operator's token only."),
});

/** Another team's reader of the whole log. Grants do not apply to it. */
export const Subscriber = z.object({
  id: Id,
  name: z.string(),
  types: z.array(z.string()).nullable(),
  tenantId: z.string().nullable(),
  /** The name of its durable consumer, if it is direct. */
  consumer: z.string().nullable(),
  createdAt: Time,
});
export type Subscriber = z.infer<typeof Subscriber>;

/** The only time the token is shown: the store keeps its hash. */
export const IssuedSubscriber = Subscriber.extend({ token: z.string() });
export type IssuedSubscriber = z.infer<typeof IssuedSubscriber>;

export const subscriberOperations = {
  createSubscriber: operation("store.subscriber.create", NewSubscriber, IssuedSubscriber),
  listSubscribers: repeatable("store.subscriber.list", TenantQuery, pageOf(Subscriber)),
  revokeSubscriber: operation("store.subscriber.revoke", InTenant.extend({ subscriberId: Id }), Nothing),
  authenticateSubscriber: repeatable(
    "store.subscriber.authenticate",
    z.object({ token: z.string(), heedsTenants: z.boolean().optional() }),
    Subscriber,
  ),
};
