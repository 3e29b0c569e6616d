import type { ApprovalAction, ApprovalPolicy } from "./approvals.ts";
import { wildcard } from "./wildcards.ts";

export function strictest(actions: ApprovalAction[]): ApprovalAction {
  return (["deny", "ask"] as const).find((action) => actions.includes(action)) ?? "allow";
}

/** The action for one simple command, or one tool's name: that of the first rule that matches, else the default. */
export function actionFor(policy: ApprovalPolicy, subject: string): ApprovalAction {
  return compileRules(policy)(subject) ?? policy.default;
}

/**
 * Gives the action of the first rule that matches. `*` stands for any text. A final ` *` also stands for no arguments,
 * so `git push *` covers `git push`.
 */
export function compileRules({ rules }: ApprovalPolicy): (subject: string) => ApprovalAction | undefined {
  const compiled = rules.flatMap(({ match, action }) => {
    const pattern = match.trim().replace(/\s+/g, " ");
    let stem = pattern;
    while (stem.endsWith(" *")) stem = stem.slice(0, -2);
    return (stem === pattern ? [stem] : [stem, `${stem} *`]).map((form) => ({ matches: wildcard(form), action }));
  });
  return (subject) => compiled.find(({ matches }) => matches(subject))?.action;
}
