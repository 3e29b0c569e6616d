import { pause } from "@belay/chores";
import type { Store } from "@belay/protocol";
import { ModelError } from "../models/model.ts";
import type { ModelTerms } from "../models/prices.ts";

/** A call that could not be given room for this much is not made. */
const LEAST_OUTPUT_TOKENS = 256;
const RECHECK_MS = 250;

export class BudgetSpent extends Error {}

export interface Wish {
  sessionId: string;
  /** The session's last event. */
  cursor: number;
  /** As `provider/model`. */
  name: string;
  terms: ModelTerms;
  inputTokens: number;
  outputTokens: number;
  /** Other tenants use the agent too, so what it has spent is not for this one to see. */
  sharesAgent: boolean;
}

/**
 * Sets aside the most that a call can cost, and resolves to the output tokens which that pays for. It waits while other
 * sessions' calls hold what is left; each of those is bounded in time. Throws `BudgetSpent` if too little is left.
 */
export async function holdBudget(store: Store, wish: Wish, signal: AbortSignal): Promise<number> {
  const { sessionId, cursor, name, terms, inputTokens, outputTokens: most } = wish;
  const worstCost = (outputTokens: number): number => {
    const costs = [0, inputTokens].map((cacheWriteTokens) =>
      terms.costOf({ inputTokens, outputTokens, cacheWriteTokens }),
    );
    if (costs.every((cost) => cost !== null)) return Math.max(...costs);
    const override = JSON.stringify({ [name]: { price: { input: 1, output: 5 } } });
    throw new ModelError(
      "unpriced_model",
      `it has no price, so a budget cannot be kept; give its dollars per million tokens in BELAY_MODELS, as in ${override}`,
    );
  };
  const least = Math.min(LEAST_OUTPUT_TOKENS, most);
  const [leastUsd, mostUsd] = [worstCost(least), worstCost(most)];
  for (;;) {
    signal.throwIfAborted();
    const allowance = await store.holdBudget({ sessionId, cursor, leastUsd, mostUsd });
    if (allowance.status === "held")
      return allowance.usd >= mostUsd
        ? most
        : least + Math.floor(((most - least) * (allowance.usd - leastUsd)) / (mostUsd - leastUsd));
    if (allowance.status === "spent") {
      const { of, budgetUsd, spentUsd } = allowance;
      if (of === "agent" && wish.sharesAgent) throw new BudgetSpent("the agent has spent its budget");
      throw new BudgetSpent(
        `the ${of} has spent ${dollars(spentUsd)} of its ${of === "tenant" ? "monthly " : ""}budget of ${dollars(budgetUsd)}, and the next call needs ${dollars(leastUsd)}`,
      );
    }
    await pause(RECHECK_MS, signal);
  }
}

function dollars(usd: number): string {
  return `$${Number(usd.toFixed(6))}`;
}
