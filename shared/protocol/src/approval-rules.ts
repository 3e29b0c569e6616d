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
  const compiled = rules.map(({ match, action }) => {
    const pattern = match.trim().replace(/\s+/g, " ");
    let stem = pattern;
    while (stem.endsWith(" *")) stem = stem.slice(0, -2);
    const program = firstWord(stem);
    const forms = (stem === pattern ? [stem] : [stem, `${stem} *`]).map(wildcard);
    return { program: program.includes("*") ? undefined : program, forms, action };
  });
  // Most rules name a program, and a script has few programs.
  const named = new Set(compiled.map(({ program }) => program));
  const byProgram = new Map<string | undefined, typeof compiled>();
  return (subject) => {
    const word = named.has(firstWord(subject)) ? firstWord(subject) : undefined;
    const apt = byProgram.get(word) ?? compiled.filter(({ program }) => program === undefined || program === word);
    byProgram.set(word, apt);
    return apt.find(({ forms }) => forms.some((matches) => matches(subject)))?.action;
  };
}

function firstWord(line: string): string {
  return line.split(" ", 1)[0] ?? "";
}
