import type { ApprovalAction, ApprovalPolicy } from "./approvals.ts";

export function strictest(actions: ApprovalAction[]): ApprovalAction {
  return (["deny", "ask"] as const).find((action) => actions.includes(action)) ?? "allow";
}

/** The action for one simple command, or one tool's name: that of the first rule that matches, else the default. */
export function actionFor(policy: ApprovalPolicy, subject: string): ApprovalAction {
  return (
    policy.rules.find(({ match }) => matches(match.trim().replace(/\s+/g, " "), subject))?.action ?? policy.default
  );
}

/** `*` stands for any text. A final ` *` also stands for no arguments, so `git push *` covers `git push`. */
function matches(pattern: string, subject: string): boolean {
  if (pattern.endsWith(" *") && matches(pattern.slice(0, -2), subject)) return true;
  const [first = "", ...rest] = pattern.split("*");
  const last = rest.pop();
  if (last === undefined) return subject === first;
  if (!subject.startsWith(first)) return false;
  let position = first.length;
  for (const part of rest) {
    position = subject.indexOf(part, position);
    if (position < 0) return false;
    position += part.length;
  }
  return subject.length - last.length >= position && subject.endsWith(last);
}
