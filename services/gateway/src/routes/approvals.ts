import { Approval, ApprovalDecision, ApprovalQuery, Id, pageOf } from "@belay/protocol";
import { z } from "zod";
import type { App } from "../http/app.ts";
import { forward } from "../http/forward.ts";

export function approvalRoutes(app: App): void {
  app.get(
    "/v1/approvals",
    forward("listApprovals", {
      summary: "List approvals; the pending ones by default",
      querystring: ApprovalQuery,
      response: { 200: pageOf(Approval) },
    }),
  );

  app.post(
    "/v1/approvals/:approvalId",
    forward("decideApproval", {
      summary: "Allow or deny",
      params: z.object({ approvalId: Id }),
      body: ApprovalDecision,
      response: { 200: Approval },
    }),
  );
}
