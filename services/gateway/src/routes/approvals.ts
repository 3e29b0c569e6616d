import { Approval, ApprovalDecision, ApprovalQuery, Id, pageOf } from "@belay/protocol";
import { z } from "zod";
import type { App, Layers } from "../app.ts";

const config = { audience: "actor" } as const;

export function approvalRoutes(app: App, { store }: Layers): void {
  app.get(
    "/v1/approvals",
    {
      config,
      schema: {
        summary: "List approvals; the pending ones by default",
        querystring: ApprovalQuery,
        response: { 200: pageOf(Approval) },
      },
    },
    ({ query, caller }) => store.listApprovals({ ...query, actor: caller.actor }),
  );

  app.post(
    "/v1/approvals/:approvalId",
    {
      config,
      schema: {
        summary: "Allow or deny",
        params: z.object({ approvalId: Id }),
        body: ApprovalDecision,
        response: { 200: Approval },
      },
    },
    ({ params, body, caller }) => store.decideApproval({ ...params, ...body, actor: caller.actor }),
  );
}
