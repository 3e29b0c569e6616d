import { basename } from "node:path";
import { type ApprovalAction, type ApprovalPolicy, compileRules, strictest } from "@belay/protocol";
import { forEachChild, parse, type SyntaxNode } from "unbash";

/** Programs that run their arguments as another command. */
const WRAPPER = /^(builtin|command|doas|env|exec|nice|nohup|setsid|stdbuf|sudo|time|timeout|xargs)$/;
const SHELL = /^(ba|da|k|z)?sh$/;
/** Looking inside commands stops after this many, and asks. */
const MAX_INNER_COMMANDS = 1000;
/** So it does once it has read the script this many times over, a short script counting as `SHORT_SCRIPT_CHARS`. */
const MAX_READINGS = 16;
const SHORT_SCRIPT_CHARS = 4096;

/** The strictest action over every simple command in the script, substitutions included. What cannot be parsed asks. */
export function judgeCommand(policy: ApprovalPolicy, script: string): ApprovalAction {
  const { commands, understood } = commandsIn(script);
  if (commands.length === 0 && understood) return policy.default;
  const ruleFor = compileRules(policy);
  const actions = [...new Set(commands.map((words) => words.join(" ")))].map((line) => ruleFor(line) ?? policy.default);

  // What a command stands for is held to the rules but not to the default, so it can only make the answer stricter.
  const isRestricted = policy.rules.some(({ action }) => action !== "allow");
  const inner = isRestricted ? commands.flatMap(meaningsOf) : [];
  let charsLeft = MAX_READINGS * Math.max(script.length, SHORT_SCRIPT_CHARS);
  for (const [index, words] of inner.entries()) {
    if (index === MAX_INNER_COMMANDS || charsLeft < 0) return strictest([...actions, "ask"]);
    const line = words?.join(" ");
    charsLeft -= line?.length ?? 0;
    actions.push(line === undefined ? "ask" : (ruleFor(line) ?? "allow"));
    if (words) for (const meaning of meaningsOf(words)) inner.push(meaning);
  }
  return strictest(understood ? actions : [...actions, "ask"]);
}

/** Each simple command as its words, with quoting removed. */
function commandsIn(script: string): { commands: string[][]; understood: boolean } {
  const commands: string[][] = [];
  let understood = true;
  const visit = (node: SyntaxNode): void => {
    if (node.type === "Script" && "errors" in node && Array.isArray(node.errors) && node.errors.length > 0)
      understood = false;
    if (node.type === "Command") {
      const args = node.args.map((word) => (word.type === "Word" ? word.value : word.text));
      commands.push(node.name ? [node.name.value, ...args] : args);
    }
    forEachChild(node, visit);
  };
  try {
    visit(parse(script));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    understood = false;
  }
  return { commands, understood };
}

/** The other commands that one stands for, as `/usr/bin/git`, `sudo git` and `sh -c git` do for `git`. Null: unknowable. */
function meaningsOf([name = "", ...args]: string[]): (string[] | null)[] {
  if (name.includes("/") && basename(name)) return [[basename(name), ...args]];
  if (/[$`]/.test(name)) return [null];
  if (WRAPPER.test(name)) return wrapped(args);
  const flag = SHELL.test(name) ? args.findIndex((arg) => /^-[a-z]+$/.test(arg) && arg.includes("c")) : -1;
  if (name !== "eval" && flag < 0) return [];
  const { commands, understood } = commandsIn(name === "eval" ? args.join(" ") : (args[flag + 1] ?? ""));
  return understood ? commands : [...commands, null];
}

/** A word after an option may be that option's value or the command, so both are tried. */
function wrapped(args: string[]): string[][] {
  const isSetting = (word = ""): boolean => /^(-|\w+=|[\d.]+[smhd]?$)/.test(word);
  const start = args.findIndex((word) => !isSetting(word));
  if (start < 0) return [];
  return args[start - 1]?.startsWith("-")
    ? [args.slice(start), ["env", ...args.slice(start + 1)]]
    : [args.slice(start)];
}
