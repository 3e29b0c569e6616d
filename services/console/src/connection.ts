import { type Ability, BelayClient } from "@belay/client";
import { createContext, use } from "react";

const TOKEN_KEY = "belay.token";

/** A fragment never reaches a server. It is taken out of the address bar so that it is not copied along with a link. */
function takeTokenFromLink(): boolean {
  const given = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!given) return false;
  localStorage.setItem(TOKEN_KEY, given);
  history.replaceState(history.state, "", location.pathname + location.search);
  return true;
}

takeTokenFromLink();
addEventListener("hashchange", () => takeTokenFromLink() && location.reload());
addEventListener("storage", ({ key }) => key === TOKEN_KEY && location.reload());

const token = localStorage.getItem(TOKEN_KEY);
export const hasToken = token !== null;

/** A page has one token for its life: signing in or out reloads it, so nothing of one caller is shown to the next. */
export const belay = new BelayClient({ url: location.origin, token: () => token ?? "", retries: 1 });

export async function signIn(candidate: string): Promise<void> {
  await new BelayClient({ url: location.origin, token: candidate, retries: 0 }).tokens.self();
  localStorage.setItem(TOKEN_KEY, candidate);
  location.reload();
}

export function signOut(): void {
  localStorage.removeItem(TOKEN_KEY);
  sessionStorage.clear();
  location.assign("/");
}

export type Caller = Awaited<ReturnType<BelayClient["tokens"]["self"]>>;
export const CallerContext = createContext<Caller | undefined>(undefined);

interface Rights {
  isAdmin: boolean;
  isOperator: boolean;
  /** Also true of a token with `can`, which changes only what `may` allows. */
  readOnly: boolean;
  may(ability: Ability): boolean;
}

/** What the token may do. This only decides what is offered: the gateway decides what is allowed. */
export function useCaller(): Caller & Rights {
  const caller = use(CallerContext);
  if (!caller) throw new Error("useCaller needs a <SignedIn> above it");
  const { actor, tenantId, readOnly, can } = caller;
  return {
    ...caller,
    isAdmin: actor === null,
    isOperator: actor === null && !tenantId,
    readOnly: readOnly || can !== null,
    may: (ability) => !readOnly && (can?.includes(ability) ?? true),
  };
}
