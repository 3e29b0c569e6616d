import { type ReactNode, useState } from "react";
import { count, revealed } from "../format.ts";
import { Button } from "../ui/button.tsx";
import { Highlighted } from "./highlight.tsx";

const FOLDED_LINES = 10;
const FOLDED_CHARS = 1500;

/** Pass `whole` for a command that is to be approved: nobody should allow what is folded away. */
export function CommandLine({ command, whole }: { command: string; whole?: boolean }): ReactNode {
  const [open, setOpen] = useState(false);
  const text = revealed(command.trimEnd());
  const lines = text.split("\n");
  const start = whole ? text : lines.slice(0, FOLDED_LINES).join("\n").slice(0, FOLDED_CHARS);
  return (
    <div className="command-line">
      <pre>
        <Highlighted text={open ? text : start} language="bash" />
      </pre>
      {start !== text && (
        <Button className="fold" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? "Show only the start" : `Show all ${count(lines.length, "line")}`}
        </Button>
      )}
    </div>
  );
}
