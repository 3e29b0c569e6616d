import { z } from "zod";

/**
 * A query as its schema takes it: `a.b=c` becomes `{ a: { b: "c" } }`. A list refuses a filter that it does not know,
 * since passing over one would answer with more than was asked for.
 */
export function queryReader(schema: z.ZodType): z.ZodType {
  if (!(schema instanceof z.ZodObject && "limit" in schema.shape)) return schema;
  const isGroup = (name: string): boolean => schema.shape[name]?.unwrap?.() instanceof z.ZodRecord;
  return z.preprocess(({ signature: _, ...flat }: Record<string, unknown>) => {
    const query = new Map<string, unknown>();
    for (const [key, value] of Object.entries(flat)) {
      const [, group = "", name = ""] = /^([^.]+)\.(.*)$/s.exec(key) ?? [];
      if (isGroup(group) && name !== "__proto__") query.set(group, { ...(query.get(group) as object), [name]: value });
      else query.set(key, value);
    }
    return Object.fromEntries(query);
  }, schema.strict());
}
