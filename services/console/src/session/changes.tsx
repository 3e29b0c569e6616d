import { FileCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { shortId } from "../format.ts";
import { links } from "../links.ts";
import { Button } from "../ui/button.tsx";
import { Time } from "../ui/labels.tsx";
import { Body } from "../ui/page.tsx";
import { Empty } from "../ui/states.tsx";
import { CommitDiff, useCommit } from "../workspace/commit-page.tsx";
import { DraftReview } from "../workspace/draft-review.tsx";
import { Subject } from "../workspace/history.tsx";
import { useSessionView } from "./session-page.tsx";

const COMMITS_PER_PAGE = 10;

export function SessionChanges(): ReactNode {
  const { session } = useSessionView();
  return (
    <Body>
      {session.draft ? <DraftReview workspaceId={session.workspaceId} sessionId={session.id} owned /> : <Commits />}
    </Body>
  );
}

/** Others commit in between, so a session's changes are shown commit by commit and not as one diff. */
function Commits(): ReactNode {
  const { session, snapshot } = useSessionView();
  const [shown, setShown] = useState(COMMITS_PER_PAGE);
  const { commits } = snapshot;
  if (commits.length === 0)
    return (
      <Empty icon={FileCheck} title="No changes yet">
        What this session's commands change is shown here.
      </Empty>
    );
  return (
    <>
      {commits
        .slice(-shown)
        .toReversed()
        .map((id) => (
          <Step key={id} workspaceId={session.workspaceId} id={id} />
        ))}
      {commits.length > shown && (
        <div className="more">
          <Button onClick={() => setShown(shown + COMMITS_PER_PAGE)}>Show earlier commits</Button>
        </div>
      )}
    </>
  );
}

function Step({ workspaceId, id }: { workspaceId: string; id: string }): ReactNode {
  const commit = useCommit(workspaceId, id).data;
  return (
    <section className="stack tight">
      <div className="actions nowrap">
        <span className="grow truncate">{commit && <Subject of={commit} />}</span>
        <small>{commit && <Time of={commit.time} />}</small>
        <Link className="commit-link" to={links.commit(workspaceId, id)}>
          {shortId(id)}
        </Link>
      </div>
      <CommitDiff workspaceId={workspaceId} commit={id} />
    </section>
  );
}
