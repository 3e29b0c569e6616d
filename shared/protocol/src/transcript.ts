import type { Message } from "./conversation.ts";
import type { BelayEvent } from "./events/catalogue.ts";

/** What one event of a session's `run` channel adds to its conversation. */
export function messagesOf(event: BelayEvent): Message[] {
  switch (event.type) {
    case "inbox.read":
      return event.data.messages.map(({ text }) => ({ role: "user", text }));
    case "turn.finished": {
      const { provider, model, content } = event.data;
      return [{ role: "assistant", provider, model, content }];
    }
    case "tool.finished": {
      const { callId, name, output, isError } = event.data;
      return [{ role: "tool", callId, name, output, isError }];
    }
    default:
      return [];
  }
}
