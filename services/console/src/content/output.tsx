import Anser from "anser";
import { type ReactNode, useState } from "react";
import { count } from "../format.ts";
import { Button } from "../ui/button.tsx";

const FOLDED_LINES = 12;
const FOLDED_CHARS = 1200;

/** Keeps what a terminal would leave on each line: the text after the last carriage return. */
function settled(text: string): string[] {
  return text
    .trimEnd()
    .split(/\r*\n/)
    .map((line) => line.slice(line.lastIndexOf("\r") + 1));
}

/** A program's output with its colours, folded to its end, where the verdict usually is. */
export function Output({ text, stream = "stdout" }: { text: string; stream?: "stdout" | "stderr" }): ReactNode {
  const [open, setOpen] = useState(false);
  if (text.trim() === "") return null;
  const lines = settled(text);
  const whole = lines.join("\n");
  const end = lines.slice(-FOLDED_LINES).join("\n").slice(-FOLDED_CHARS);
  return (
    <div className={`output ${stream}`}>
      {end !== whole && (
        <Button className="fold" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? "Show only the end" : `Show all ${count(lines.length, "line")}`}
        </Button>
      )}
      <pre>
        {Anser.ansiToJson(open ? whole : end, { use_classes: true, remove_empty: true }).map(
          ({ content, fg }, index) => (
            <span key={index} className={fg?.replace("bright-", "")}>
              {content}
            </span>
          ),
        )}
      </pre>
    </div>
  );
}
