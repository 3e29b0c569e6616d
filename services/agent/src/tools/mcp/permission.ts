import { type Approval, actionFor, hasCode, newId, type Store } from "@belay/protocol";
import type { CallContext, ToolResult } from "../tool.ts";

const INTERRUPTED =
  "The call was interrupted, and has not been sent again. It may or may not have had its effect; check before repeating it.";

/**
 * Whether an MCP call may be sent now. It passes the workspace's approval policy, and then the store lets only one
 * attempt through, which tells a call that was waiting for a person from one that a crash caught in flight.
 */
export async function permission(
  store: Store,
  name: string,
  input: unknown,
  { session, runId, callId, resumed, aborted }: CallContext,
): Promise<"send" | "waiting" | ToolResult> {
  const { workspaceId, id: sessionId } = session;
  const approvalId = callId.replace(/^[a-z]+/, "ap");
  const { settings, permissions } = await store.getWorkspace({ workspaceId });
  const action = settings.approval ? actionFor(settings.approval, name) : "allow";

  // A question once put stands, whatever has become of the policy.
  let approval = resumed ? await store.getApproval({ approvalId }).catch(ignoreAbsence) : undefined;
  if (!approval && action === "ask" && !aborted.aborted)
    approval = await store.requestApproval({
      approvalId,
      sessionId,
      runId,
      command: `${name} ${JSON.stringify(input)}`,
    });
  if (approval?.status === "pending" && !aborted.aborted) return "waiting";

  if (!(await isFirstAttempt(store, workspaceId, callId))) return { output: INTERRUPTED, isError: true };
  if (aborted.aborted) return { output: "The run was aborted before this call was made.", isError: true };
  if (approval && approval.status !== "allowed") return refusal(`its approval was ${verdictOf(approval)}`);
  if (action === "deny") return refusal(`the workspace's approval policy denies ${name}`);
  if (!permissions.some(({ actor, mode }) => actor === session.actor && mode !== "none"))
    return refusal(`${session.actor} no longer has a grant in this workspace`);
  return "send";
}

/** Gives up a call whose server is out of reach, and says how far another replica had got with it. */
export async function abandon(store: Store, { session, runId, callId, resumed }: CallContext): Promise<string> {
  if (resumed) await store.cancelApprovals({ sessionId: session.id, runId });
  return !resumed || (await isFirstAttempt(store, session.workspaceId, callId))
    ? "The call was not made."
    : INTERRUPTED;
}

async function isFirstAttempt(store: Store, workspaceId: string, callId: string): Promise<boolean> {
  return (await store.claimEffect({ workspaceId, effectId: callId, attemptId: newId("try") })).first;
}

function ignoreAbsence(error: unknown): undefined {
  if (!hasCode(error, "not_found")) throw error;
}

function verdictOf({ status, reason }: Approval): string {
  return reason ? `${status}: ${reason}` : status;
}

function refusal(reason: string): ToolResult {
  return { output: `The call was not made: ${reason}.`, isError: true, refused: true };
}
