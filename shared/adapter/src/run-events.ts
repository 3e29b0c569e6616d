import { mapNativeEvent, nativeFrameId } from "./map-native-event.ts";
import type { NativeDriver, NativeEvent } from "./native.ts";
import type { RunHandle, RuntimeEvent } from "./runtime.ts";

/** Events that may wait for a host to pull them. Past this the stream ends, with an error that says so. */
export const BACKLOG_EVENTS = 100_000;

const OVERFLOW: NativeEvent = {
  type: "error",
  code: "backlog_exceeded",
  message: `${BACKLOG_EVENTS} events were left unread, so this stream ends here; the run goes on`,
  fatal: true,
};

const FINISHED = { done: true, value: undefined } as const;

/** Subscribes to `driver` now, and gives its events as the host's. `onFrameId` hears each native session id. */
export function runEvents(
  driver: NativeDriver,
  run: RunHandle,
  onFrameId: (id: string) => void,
): AsyncIterableIterator<RuntimeEvent> {
  let seq = 0;
  let accumulated = "";
  const translate = (event: NativeEvent): RuntimeEvent[] => {
    const frameId = nativeFrameId(event);
    if (frameId) onFrameId(frameId);
    run.runId ??= frameId || run.sessionKey;
    const context = { runId: run.runId, sessionId: run.sessionKey };
    const outputs = mapNativeEvent(event, context, () => ++seq, Date.now, accumulated);
    for (const output of outputs) {
      if (output.kind === "text-delta" && output.channel === "assistant") accumulated += output.text;
      if (output.kind === "done") accumulated = "";
    }
    return outputs;
  };

  /** By `seq`. Taking from the front of a long array would cost its whole length. */
  const backlog = new Map<number, RuntimeEvent>();
  const pulls: ((result: IteratorResult<RuntimeEvent>) => void)[] = [];
  let pulled = 0;
  let open = true;
  let unsubscribe = (): void => {};

  const serve = (): void => {
    while (pulls.length > 0 && (backlog.size > 0 || !open)) {
      const value = backlog.get(++pulled);
      backlog.delete(pulled);
      pulls.shift()?.(value ? { done: false, value } : FINISHED);
    }
  };
  const end = (): void => {
    if (open) unsubscribe();
    open = false;
  };
  unsubscribe = driver.onEvent((event) => {
    if (!open) return;
    const full = backlog.size >= BACKLOG_EVENTS;
    for (const output of translate(full ? OVERFLOW : event)) backlog.set(output.seq, output);
    if (full) end();
    serve();
  });
  // The driver's early events alone may have filled the backlog, before there was a way to unsubscribe.
  if (!open) unsubscribe();

  // A generator would not do: it cannot be ended before its first pull, or while it waits for an event.
  return {
    next: () =>
      new Promise((resolve) => {
        pulls.push(resolve);
        serve();
      }),
    async return() {
      end();
      backlog.clear();
      serve();
      return FINISHED;
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
