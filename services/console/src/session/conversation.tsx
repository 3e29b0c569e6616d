import { useVirtualizer } from "@tanstack/react-virtual";
import { ArrowDown, SquareTerminal } from "lucide-react";
import { type ReactNode, useCallback, useLayoutEffect, useRef, useState } from "react";
import { useCaller } from "../connection.ts";
import { Button } from "../ui/button.tsx";
import { Empty } from "../ui/states.tsx";
import { Composer } from "./composer.tsx";
import { EntryRow } from "./entries.tsx";
import { EntryDialog, type Request } from "./entry-dialogs.tsx";
import { useSessionView } from "./session-page.tsx";

/** A reader this close to the end is kept at the end. */
const END_PX = 48;
const TYPICAL_ENTRY_PX = 96;

/** Only the entries in view are in the page, so a session's length does not matter. */
export function Conversation(): ReactNode {
  const { session, snapshot } = useSessionView();
  const { may } = useCaller();
  const { entries } = snapshot;
  const [request, setRequest] = useState<Request>();
  // What the reader unfolds opens downwards, at the end of the list too. Following resumes with the next scroll.
  // The position is kept, because the event of a scroll that came before the click can come after it.
  const [unfoldedAt, setUnfoldedAt] = useState<number>();
  const scroller = useRef<HTMLElement>(null);
  const list = useVirtualizer({
    count: entries.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => entries[index]?.id ?? index, [entries]),
    estimateSize: () => TYPICAL_ENTRY_PX,
    overscan: 6,
    paddingStart: 16,
    paddingEnd: 16,
    anchorTo: unfoldedAt === undefined ? "end" : "start",
    followOnAppend: true,
    scrollEndThreshold: END_PX,
  });
  useLayoutEffect(() => list.scrollToEnd(), [list]);

  return (
    <>
      <section
        className="conversation"
        ref={scroller}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the keyboard's focus
        tabIndex={0}
        aria-label="Conversation"
        onClickCapture={({ target, currentTarget: { scrollTop } }) =>
          setUnfoldedAt((target as Element).closest('[aria-expanded="false"], summary') ? scrollTop : undefined)
        }
        onScroll={({ currentTarget: { scrollTop } }) => setUnfoldedAt((at) => (at === scrollTop ? at : undefined))}
      >
        {entries.length === 0 && (
          <Empty icon={SquareTerminal} title="Nothing has run yet">
            {session.agentId
              ? "Give the agent a task, or run a command yourself."
              : "Run a command. It needs no model."}{" "}
            Whatever a command changes becomes a commit.
          </Empty>
        )}
        <div className="entries" style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ key, index, start }) => {
            const entry = entries[index];
            return (
              <div
                key={key}
                className="slot"
                data-index={index}
                ref={list.measureElement}
                style={{ translate: `0 ${start}px` }}
              >
                {entry && <EntryRow entry={entry} onRequest={setRequest} />}
              </div>
            );
          })}
        </div>
      </section>
      <div className="dock">
        {!list.isAtEnd(4 * END_PX) && (
          <Button className="button plain latest" icon={ArrowDown} onClick={() => list.scrollToEnd()}>
            Latest
          </Button>
        )}
        {(may("messages") || may("commands")) && (
          <Composer session={session} snapshot={snapshot} onSent={() => list.scrollToEnd()} />
        )}
      </div>
      {request && <EntryDialog sessionId={session.id} request={request} onClose={() => setRequest(undefined)} />}
    </>
  );
}
