import { z } from "zod";
import { ModelError, type ModelErrorCode } from "./model.ts";

/** Providers agree on neither statuses nor codes, so these are matched against all that an error says. */
const OVERFLOW =
  /(prompt|input) is too long|context[ _-]?(length|window|limit|size)|maximum (context|prompt)|input token count|model token limit|reduce the length|request_too_large/i;
const UNUSABLE_KEY =
  /insufficient_quota|credit balance|authentication_error|permission_error|(invalid|incorrect)[ _]api[ _]key|api key not valid/i;

const Described = z.union([
  z.object({ error: z.object({ message: z.string() }) }).transform(({ error }) => error.message),
  z.object({ error: z.string() }).transform(({ error }) => error),
  z.object({ message: z.string() }).transform(({ message }) => message),
]);

/** An error that a provider reported: with a status if it refused the request, with none if it did so in mid-stream. */
export function providerError(body: unknown, response?: Pick<Response, "status" | "headers">): ModelError {
  const whole = typeof body === "string" ? body : JSON.stringify(body ?? "no details");
  const said = Described.safeParse(Array.isArray(body) ? body[0] : body).data ?? whole;
  const status = response?.status ?? z.object({ code: z.number().min(400).max(599) }).safeParse(body).data?.code;
  return new ModelError(codeOf(whole, status), status ? `${status} ${said}` : said, {
    retryAfterMs: response && retryAfterMs(response.headers),
  });
}

function codeOf(text: string, status: number | undefined): ModelErrorCode {
  if (status === 401 || status === 402 || status === 403 || UNUSABLE_KEY.test(text)) return "auth";
  if (status === 429) return "rate_limit";
  if (status === 413 || OVERFLOW.test(text)) return "context_overflow";
  if (status === 408) return "network";
  // Groq answers 498 when it has no capacity.
  if (status) return status >= 498 || status === 409 ? "overloaded" : "bad_request";
  if (/rate[ _]limit/i.test(text)) return "rate_limit";
  return /invalid_(request|prompt)/.test(text) && !/tool_use_failed/.test(text) ? "bad_request" : "overloaded";
}

function retryAfterMs(headers: Headers): number | undefined {
  const value = headers.get("retry-after") ?? "";
  const readings = [
    Number.parseFloat(headers.get("retry-after-ms") ?? ""),
    /^[\d.]+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now(),
  ];
  return readings.find(Number.isFinite);
}
