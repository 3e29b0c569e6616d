import { BelayError, type ErrorCode, errorStatus } from "@belay/protocol";
import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";

/** Answers every failure as `{ error: { code, message } }`. */
export function sendError(
  error: FastifyError | BelayError,
  request: FastifyRequest,
  reply: FastifyReply,
): FastifyReply {
  if (error instanceof BelayError)
    return reply.status(errorStatus[error.code]).type("application/json").send({ error: error.toJSON() });
  const { statusCode = 500 } = error;
  if (statusCode >= 500) {
    request.log.error({ err: error }, "a request failed");
    return sendError(
      new BelayError("internal", `the gateway failed; its log has the cause, under ${request.id}`),
      request,
      reply,
    );
  }
  const code: ErrorCode = statusCode === errorStatus.too_large ? "too_large" : "invalid_request";
  return reply.status(statusCode).send({ error: { code, message: error.message } });
}
