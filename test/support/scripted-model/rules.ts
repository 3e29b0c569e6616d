import { hash } from "node:crypto";
import { z } from "zod";

/** A request that the real provider would refuse. */
export class Rejection extends Error {}

export function demand(condition, message) {
  if (!condition) throw new Rejection(message);
}

export function conform(schema, body) {
  const { error } = schema.safeParse(body);
  demand(!error, error && z.prettifyError(error));
}

export const ToolName = z.string().regex(/^[a-zA-Z0-9_-]{1,64}$/);
export const ObjectSchema = z.looseObject({ type: z.literal("object") });
export const CacheControl = z.strictObject({ type: z.literal("ephemeral") });

export function isJsonObject(text) {
  try {
    return JSON.parse(text).constructor === Object;
  } catch {
    return false;
  }
}

export function distinct(values) {
  return new Set(values).size === values.length;
}

/** Stands for a provider's signature: it holds only for the same parts. */
export function sign(...parts) {
  return hash("sha256", JSON.stringify(parts), "base64");
}

export function halves(text) {
  const characters = [...text];
  const middle = Math.ceil(characters.length / 2);
  return [characters.slice(0, middle).join(""), characters.slice(middle).join("")].filter(Boolean);
}

export function textIn(content) {
  return typeof content === "string" ? content : (content ?? []).map(({ text = "" }) => text).join("");
}
