import type { z } from "zod";
import { type EventEnvelope, eventCatalogue, isEventType } from "./catalogue.ts";

/** False if the data does not fit its type. What a later release may add passes: a type, a field, a value of an enum. */
export function isReadable({ type, data }: Pick<EventEnvelope, "type" | "data">): boolean {
  if (!isEventType(type)) return true;
  return eventCatalogue[type].data.safeParse(data, { reportInput: true }).error?.issues.every(isNewValue) ?? true;
}

function isNewValue(issue: z.core.$ZodIssue): boolean {
  if (issue.code === "invalid_value") return typeof issue.input === "string";
  if (issue.code !== "invalid_union") return false;
  if (!issue.discriminator) return issue.errors.some((branch) => branch.every(isNewValue));
  return typeof (issue.input as Record<string, unknown>)[issue.discriminator] === "string";
}
