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

  let open = true;
  let unsubscribe = (): void => {};
  const end = (): void => {
    open = false;
    unsubscribe();
  };
  const start = (queue: ReadableStreamDefaultController<RuntimeEvent>): void => {
    unsubscribe = driver.onEvent((event) => {
      if (!open) return;
      const full = (queue.desiredSize ?? 0) <= 0;
      for (const output of translate(full ? OVERFLOW : event)) queue.enqueue(output);
      if (!full) return;
      queue.close();
      end();
    });
    // The driver's early events alone may have filled the queue, before there was a way to unsubscribe.
    if (!open) unsubscribe();
  };
  const reader = new ReadableStream({ start, cancel: end }, { highWaterMark: BACKLOG_EVENTS }).getReader();

  // A generator would not do: it cannot be ended before its first pull, or while it waits for an event.
  return {
    next: () => reader.read() as Promise<IteratorResult<RuntimeEvent>>,
    return: () => reader.cancel().then(() => ({ done: true, value: undefined })),
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
