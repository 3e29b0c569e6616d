import { Readable } from "node:stream";
import { readContent } from "@belay/bus";
import { Execution, hasEnded, Id, NewExecution, PageRequest, pageOf } from "@belay/protocol";
import { z } from "zod";
import { type App, type Layers, SessionParams } from "../app.ts";
import { type Caller, holdToSession } from "../auth.ts";
import { idFor } from "../idempotency.ts";

const config = { audience: "session" } as const;
const params = z.object({ executionId: Id });

export function executionRoutes(app: App, { store, bash, closing }: Layers): void {
  const find = async (request: { params: z.infer<typeof params>; caller: Caller }): Promise<Execution> => {
    const execution = await store.getExecution({ ...request.params, actor: request.caller.actor });
    holdToSession(request.caller, execution.sessionId);
    return execution;
  };

  app.post(
    "/v1/sessions/:sessionId/executions",
    {
      config,
      schema: {
        summary: "Run a command",
        description:
          "Answers once the command has ended or awaits approval. With `wait=false`, or when the gateway shuts down, it answers 202 with the execution as it stands.",
        params: SessionParams,
        querystring: z.object({ wait: z.stringbool().default(true) }),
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
      const execution = await (request.query.wait ? bash.execute(command, closing) : store.requestExecution(command));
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
    { config, schema: { summary: "Get an execution", params, response: { 200: Execution } } },
    find,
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
        summary: "One stream of the stored output",
        params,
        querystring: z.object({ stream: z.enum(["stdout", "stderr"]).default("stdout") }),
      },
    },
    async (request, reply) => {
      const execution = await find(request);
      const stored = (await store.getStoredOutput(request.params))[request.query.stream];
      reply.type("text/plain; charset=utf-8").header("x-content-type-options", "nosniff");
      return reply.send(
        stored ? Readable.from(readContent(store, stored), { objectMode: false }) : execution[request.query.stream],
      );
    },
  );
}
