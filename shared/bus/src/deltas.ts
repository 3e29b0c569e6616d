import type { UnsentEvent } from "@belay/protocol";
import type { Events } from "./events.ts";

const COALESCE_MS = 40;
/** Text that piles up past this, while the stream is slow, is dropped: the whole of it arrives in a stored event. */
const MAX_PENDING_CHARS = 256 * 1024;
const DELTA_CHARS = 16 * 1024;

/** Gathers streaming text into few `delta` events. They are a preview: they may stop early, but they never leave a hole. */
export class DeltaWriter<Kind> {
  private pending: { kind: Kind; text: string }[] = [];
  private pendingChars = 0;
  private broken = false;
  private timer: NodeJS.Timeout | undefined;
  private sending: Promise<void> = Promise.resolve();

  constructor(
    private readonly events: Events,
    private readonly toEvent: (kind: Kind, text: string) => UnsentEvent,
  ) {}

  write(kind: Kind, text: string): void {
    this.broken ||= this.pendingChars > MAX_PENDING_CHARS;
    if (text === "" || this.broken) return;
    const last = this.pending.at(-1);
    if (last?.kind === kind && last.text.length < DELTA_CHARS) last.text += text;
    else this.pending.push({ kind, text });
    this.pendingChars += text.length;
    this.timer ??= setTimeout(() => void this.flush(), COALESCE_MS);
  }

  /** Resolves when everything written so far is in the stream. Await it before appending the event that ends the text. */
  flush(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.sending = this.sending.then(() => this.send());
    return this.sending;
  }

  private async send(): Promise<void> {
    const pieces = this.pending;
    [this.pending, this.pendingChars] = [[], 0];
    try {
      for (const { kind, text } of pieces) await this.events.append(this.toEvent(kind, text));
    } catch (error) {
      [this.broken, this.pending] = [true, []];
      this.events.bus.log.debug({ err: error }, "dropped a delta");
    }
  }
}
