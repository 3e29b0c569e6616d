import { useMutation } from "@tanstack/react-query";
import { Check, ShieldCheck, ShieldQuestion, ShieldX, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { belay, useCaller } from "../connection.ts";
import { Button } from "../ui/button.tsx";
import { Failure } from "../ui/states.tsx";
import type { ApprovalState } from "./timeline.ts";

export function ApprovalPrompt({ approvalId }: { approvalId: string }): ReactNode {
  const { may, can, sessionId: narrowed } = useCaller();
  const [reason, setReason] = useState("");
  const deciding = useMutation({
    mutationFn: (decision: "allow" | "deny") =>
      belay.approvals.decide(approvalId, { decision, reason: reason.trim() || undefined }),
  });
  const decided = deciding.isPending || deciding.isSuccess;
  return (
    <div className="approval">
      <strong>
        <ShieldQuestion /> Needs approval
      </strong>
      {may("approvals") && (!narrowed || can) && (
        <>
          <input
            aria-label="Reason"
            placeholder="Reason (optional)"
            value={reason}
            onChange={(event) => setReason(event.target.value)}
          />
          <Button icon={X} busy={decided && deciding.variables === "deny"} onClick={() => deciding.mutate("deny")}>
            Deny
          </Button>
          <Button
            icon={Check}
            variant="primary"
            busy={decided && deciding.variables === "allow"}
            onClick={() => deciding.mutate("allow")}
          >
            Approve
          </Button>
        </>
      )}
      <Failure error={deciding.error} />
    </div>
  );
}

export function ApprovalOutcome({ approval: { id, decision } }: { approval: ApprovalState }): ReactNode {
  if (!decision) return <ApprovalPrompt approvalId={id} />;
  const { status, decidedBy, reason } = decision;
  const by = `by ${decidedBy ?? "the admin"}`;
  const outcome = status === "allowed" ? `Approved ${by}` : status === "denied" ? `Denied ${by}` : `Approval ${status}`;
  return (
    <p className="aside">
      {status === "allowed" ? <ShieldCheck /> : <ShieldX />}
      {reason ? `${outcome}: ${reason}` : outcome}
    </p>
  );
}
