import { styleText } from "node:util";

type Style = Parameters<typeof styleText>[0];

/** Writes to one stream, and knows whether its last line is finished. */
export class Terminal {
  private midLine = false;

  constructor(private readonly stream: NodeJS.WriteStream) {}

  /** On a terminal, control characters in the text are dropped: a sandbox must not be able to drive the user's terminal. */
  write(text: string, style?: Style): void {
    if (text === "") return;
    const { isTTY } = this.stream;
    const safe = isTTY ? text.replace(/[^\P{Cc}\n\t]/gu, "") : text;
    this.stream.write(style && isTTY && this.stream.hasColors() ? styleText(style, safe) : safe);
    this.midLine = !text.endsWith("\n");
  }

  line(text: string, style?: Style): void {
    this.write(`${this.midLine ? "\n" : ""}${text}\n`, style);
  }

  /** A line that the next one replaces on a terminal. */
  progress(text: string): void {
    if (this.stream.isTTY) this.stream.write(`${text}\x1b[K\r`);
    else this.line(text);
  }
}

export const stdout = new Terminal(process.stdout);
export const stderr = new Terminal(process.stderr);

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
