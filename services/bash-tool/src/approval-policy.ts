import { type ApprovalAction, type ApprovalPolicy, actionFor, strictest } from "@belay/protocol";
import { forEachChild, parse, type SyntaxNode } from "unbash";

/** The strictest action over every simple command in the script, substitutions included. What cannot be parsed asks. */
export function judgeCommand(policy: ApprovalPolicy | undefined, script: string): ApprovalAction {
  if (!policy || (policy.rules.length === 0 && policy.default === "allow")) return "allow";
  const actions: ApprovalAction[] = [];
  const visit = (node: SyntaxNode): void => {
    if (node.type === "Script" && "errors" in node && Array.isArray(node.errors) && node.errors.length > 0)
      actions.push("ask");
    if (node.type === "Command") {
      const words = [node.name?.value, ...node.args.map((word) => (word.type === "Word" ? word.value : word.text))];
      actions.push(actionFor(policy, words.filter((word) => word !== undefined).join(" ")));
    }
    forEachChild(node, visit);
  };
  visit(parse(script));
  return actions.length > 0 ? strictest(actions) : policy.default;
}
