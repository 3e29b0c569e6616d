import { z } from "zod";

/** Every error code, with the HTTP status that the gateway answers it with. */
export const errorStatus = {
  invalid_request: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  rejected: 422,
  rate_limited: 429,
  internal: 500,
  /** A service cannot be reached. */
  unavailable: 503,
  /** A service answered that it has no room. */
  overloaded: 503,
} as const;

export type ErrorCode = keyof typeof errorStatus;

export const ErrorBody = z.object({
  code: z.enum(Object.keys(errorStatus) as [ErrorCode]),
  message: z.string(),
  details: z.record(z.string(), z.unknown()).optional(),
});
export type ErrorBody = z.infer<typeof ErrorBody>;

/** A failure that is the same in process, on the bus and over HTTP. Its message is safe to show to the caller. */
export class BelayError extends Error {
  override readonly name = "BelayError";
  readonly code: ErrorCode;
  readonly details: Record<string, unknown> | undefined;

  constructor(code: ErrorCode, message: string, details?: Record<string, unknown>) {
    super(message);
    this.code = code;
    this.details = details;
  }

  toJSON(): ErrorBody {
    return { code: this.code, message: this.message, details: this.details };
  }
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is BelayError {
  return error instanceof BelayError && codes.includes(error.code);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const ISSUES_SHOWN = 5;

/** Parses `value`, or throws `invalid_request` naming each field at fault. */
export function validate<S extends z.ZodType>(schema: S, value: unknown, context: string): z.output<S> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const faults = result.error.issues
    .slice(0, ISSUES_SHOWN)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message));
  throw new BelayError("invalid_request", `${context}: ${faults.join("; ")}`);
}
