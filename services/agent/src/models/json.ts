import { storable } from "@belay/protocol";

/** Nothing, if `text` is not JSON. */
export function parseJson(text: string, revive?: (key: string, value: unknown) => unknown): unknown {
  try {
    return JSON.parse(text, revive);
  } catch {
    return undefined;
  }
}

/** A tool call's arguments, if they are a JSON object. They are never repaired: half a command is another command. */
export function parseArguments(text: string): Record<string, unknown> | undefined {
  const value = parseJson(text);
  return typeof value === "object" && value !== null && !Array.isArray(value)
    ? (value as Record<string, unknown>)
    : undefined;
}

/** Arguments that any provider takes back in a history. Broken ones become `{}`; the call's result says what was wrong. */
export function acceptableArguments(text: string): string {
  if (!parseArguments(text)) return "{}";
  if (!/\\u(d[89a-f]|0000)/i.test(text)) return text;
  return JSON.stringify(parseJson(text, (_, value) => (typeof value === "string" ? storable(value) : value)));
}
