import { BelayError, check, checkJsonShape, invalidRequest, messageOf } from "@belay/protocol";
import type { z } from "zod";
import type { App } from "./app.ts";
import { queryReader } from "./query.ts";

/** Holds the longest message or command, even if JSON escapes every character of it. */
export const JSON_BODY_BYTES = 4 * 1024 * 1024;
/** A text with a limit above this is content, and too much of it is a 413. A name that is too long is a 400. */
const CONTENT_CHARS = 64 * 1024;

/** Reads every body as JSON whatever type it claims, as `curl -d` needs, and checks requests against their zod schemas. */
export function useJson(app: App): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", { parseAs: "buffer" }, async (_request: unknown, body: Buffer) => parse(body));
  app.setValidatorCompiler<z.ZodType>(({ schema: declared, httpPart = "request" }) => {
    const schema = httpPart === "querystring" ? queryReader(declared) : declared;
    return (data) => {
      const result = check(schema, data ?? {});
      if ("data" in result) return { value: result.data };
      const error = invalidRequest(httpPart, result.issues);
      return { error: isTooLarge(result.issues) ? new BelayError("too_large", error.message) : error };
    };
  });
  app.setSerializerCompiler(() => JSON.stringify);
}

function parse(body: Buffer): unknown {
  checkJsonShape(body);
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(body);
    return text.trim() === "" ? undefined : JSON.parse(text);
  } catch (error) {
    throw new BelayError("invalid_request", `the body is not JSON in UTF-8: ${messageOf(error)}`);
  }
}

function isTooLarge(issues: z.core.$ZodIssue[]): boolean {
  return issues.some((issue) => issue.code === "too_big" && issue.origin === "string" && issue.maximum > CONTENT_CHARS);
}
