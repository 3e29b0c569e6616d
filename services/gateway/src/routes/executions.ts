import { Readable } from "node:stream";
import { readContent } from "@belay/content";
import { Execution, hasEnded, Id, limits, NewExecution, PageRequest, pageOf } from "@belay/protocol";
import { z } from "zod";
import { type App, type Layers, SessionParams, whileOpen } from "../app.ts";
import { type Caller, holdToSession } from "../auth.ts";
import { untilEnded } from "../execution-end.ts";
import { idFor } from "../idempotency.ts";

const config = { audience: "session" } as const;
const WaitMs = z.coerce
  .number<number>()
  .int()
  .positive()
  .max(limits.maxTimeoutMs)
  .describe("The longest that this request waits. The command goes on.");
const params = z.object({ executionId: Id });

export function executionRoutes(app: App, layers: Layers): void {
  const { store, bash, closing } = layers;
  const find = async (request: { params: z.infer<typeof params>; caller: Caller }): Promise<Execution> => {
    const execution = await store.getExecution({ ...request.params, actor: request.caller.actor });
    holdToSession(request.caller, execution.sessionId);
    return execution;
  };

  app.post(
    "/v1/sessions/:sessionId/executions",
    {
      config: { ...config, derivesIds: true },
      schema: {
        summary: "Run a command",
        description:
          "Answers once the command has ended or awaits approval. With `wait=false`, after `waitMs` or when the gateway shuts down, it answers 202 with the execution as it stands. Repeat the request with its `Idempotency-Key` to wait again.",
        params: SessionParams,
        querystring: z.object({
          wait: z.stringbool().default(true).describe("False answers at once."),
          waitMs: WaitMs.optional(),
        }),
        body: NewExecution,
        response: { 200: Execution, 202: Execution },
      },
    },
    async (request, reply) => {
      const command = {
        ...request.params,
        ...request.body,
        actor: request.caller.actor,
        executionId: idFor(request, "ex"),
      };
      const { wait, waitMs } = request.query;
      const waiting = whileOpen(reply, closing, waitMs);
      const execution = await (wait ? bash.execute(command, waiting.signal) : store.requestExecution(command));
      return reply.status(hasEnded(execution) || execution.status === "awaiting_approval" ? 200 : 202).send(execution);
    },
  );

  app.get(
    "/v1/sessions/:sessionId/executions",
    {
      config,
      schema: {
        summary: "List a session's executions",
        params: SessionParams,
        querystring: PageRequest,
        response: { 200: pageOf(Execution) },
      },
    },
    (request) => store.listExecutions({ ...request.params, ...request.query, actor: request.caller.actor }),
  );

  app.get(
    "/v1/executions/:executionId",
    {
      config,
      schema: {
        summary: "Get an execution",
        description:
          "With `waitMs`, the answer is held until the command has ended, through any approval, or that long.",
        params,
        querystring: z.object({ waitMs: WaitMs.optional() }),
        response: { 200: Execution },
      },
    },
    async (request, reply) => {
      const { waitMs } = request.query;
      const execution = await find(request);
      return waitMs ? untilEnded(layers, execution, whileOpen(reply, closing, waitMs).signal) : execution;
    },
  );

  app.post(
    "/v1/executions/:executionId/cancel",
    { config, schema: { summary: "Cancel an execution", params, response: { 200: Execution } } },
    async (request) => bash.cancel({ executionId: (await find(request)).id }),
  );

  app.get(
    "/v1/executions/:executionId/output",
    {
      config,
      schema: {
        summary: "Read one stream of the stored output",
        produces: ["text/plain"],
        params,
        querystring: z.object({ stream: z.enum(["stdout", "stderr"]).default("stdout") }),
      },
    },
    async (request, reply) => {
      const execution = await find(request);
      const stored = (await store.getStoredOutput(request.params))[request.query.stream];
      reply.type("text/plain; charset=utf-8");
      return reply.send(
        stored ? Readable.from(readContent(store, stored), { objectMode: false }) : execution[request.query.stream],
      );
    },
  );
}
