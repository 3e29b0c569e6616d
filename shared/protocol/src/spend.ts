import { z } from "zod";
import { Usage } from "./conversation.ts";
import { repeatable } from "./operation.ts";
import { InTenant } from "./tenants.ts";
import { Actor, Cursor, Id, Name, PageRequest, pageOf, Time } from "./values.ts";

const Moment = z.union([z.iso.datetime({ offset: true }), z.iso.date()], "must be an ISO 8601 date or time");

/** Spend is kept by the hour (UTC). A range takes in the hours that begin in it, and the hour that holds `from`. */
export const SpendQuery = PageRequest.extend({
  groupBy: z.enum(["tenant", "agent", "session", "workspace", "actor", "model"]).optional(),
  interval: z.enum(["hour", "day", "month"]).optional(),
  from: Moment.optional(),
  to: Moment.optional(),
  agentId: Name.optional(),
  sessionId: Id.optional(),
  workspaceId: Id.optional(),
  tenantId: Name.optional(),
  actor: Actor.optional(),
});

export const Spend = z.object({
  /** The start of the interval, if one was asked for. */
  time: Time.nullable(),
  /** The group's id, if groups were asked for. A model's is `provider/model`. */
  key: z.string().nullable(),
  calls: z.number(),
  /** Calls to models with no price, which `costUsd` leaves out. */
  unpricedCalls: z.number(),
  usage: Usage,
  costUsd: z.number(),
});
export type Spend = z.infer<typeof Spend>;

export const Budget = z.object({ budgetUsd: z.number().nullable(), spentUsd: z.number() });
export type Budget = z.infer<typeof Budget>;

export const Allowance = z.discriminatedUnion("status", [
  z.object({ status: z.literal("held"), usd: z.number() }),
  /** Calls in other sessions hold what is left, and may not use it all. */
  z.object({ status: z.literal("contended") }),
  z.object({
    status: z.literal("spent"),
    of: z.enum(["tenant", "agent", "session"]),
    budgetUsd: z.number(),
    spentUsd: z.number(),
  }),
]);
export type Allowance = z.infer<typeof Allowance>;

export const spendOperations = {
  /** Oldest interval first, and within one the dearest group first. */
  listSpend: repeatable("store.spend.list", SpendQuery, pageOf(Spend)),
  getBudget: repeatable("store.spend.budget", InTenant.extend({ agentId: Name }), Budget),
  /**
   * Sets aside up to `mostUsd`, and no less than `leastUsd`, for the model call that follows `cursor` in the session's
   * log. The hold ends when the log records that call's cost or its end.
   */
  holdBudget: repeatable(
    "store.spend.hold",
    z.object({ sessionId: Id, cursor: Cursor, leastUsd: z.number().nonnegative(), mostUsd: z.number().nonnegative() }),
    Allowance,
  ),
};
