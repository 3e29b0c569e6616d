/** A driver with no Belay behind it: a small loop over `ask`, with conversations and files kept in maps. */
export function memoryDrivers(ask, files) {
  const conversations = new Map();

  return ({ sessionKey, message, context, model = "default-model", childToolBlocklist = [] }) => {
    if (!conversations.has(sessionKey))
      conversations.set(sessionKey, { id: `native-${conversations.size}`, messages: [] });
    const { id: sessionId, messages } = conversations.get(sessionKey);
    const [handlers, early, inbox] = [new Set(), [], []];
    let stop = null;

    function emit(event) {
      if (handlers.size === 0) early.push(event);
      for (const handler of handlers) handler(event);
    }

    async function run() {
      const stopped = new Promise((resolve) => (stop = resolve));
      const usage = { inputTokens: 100, outputTokens: 0 };
      emit({ type: "init", sessionId, model });
      for (;;) {
        messages.push(...inbox.splice(0));
        const reply = await Promise.race([ask({ model, messages: [...messages] }), stopped]);
        if (!reply) return { ok: false, aborted: true, summary: "" };
        const { text = "", bash } = reply;
        messages.push({ role: "assistant", text });
        usage.outputTokens += 20;
        emit({ type: "text", text });
        emit({ type: "turn", usage: { inputTokens: 100, outputTokens: 20 }, costUsd: null, model });
        if (bash) runTool(bash);
        else if (inbox.length === 0) return { ok: true, summary: text, usage };
      }
    }

    function runTool(command) {
      const tool = { id: `call-${messages.length}`, name: "bash" };
      const isError = childToolBlocklist.includes("bash");
      const output = isError ? "bash is blocked" : files.get(command.replace("cat ", ""));
      emit({ type: "tool-call", ...tool, input: { command } });
      emit({ type: "tool-result", ...tool, output, isError });
      if (isError) emit({ type: "error", code: "policy_denied", message: output, fatal: false });
      messages.push({ role: "tool", text: output });
    }

    async function send(text) {
      inbox.push({ role: "user", text });
      if (stop) return;
      void run().then((result) => {
        stop = null;
        emit({ type: "result", sessionId, ...result });
      });
    }

    return {
      start: () => send(context ? `${context}\n\n${message}` : message),
      abort: async () => stop?.(),
      async setModel(next) {
        model = next;
      },
      writeContext: async (key, value) => (key === ".clawboo/signal" ? send(value) : void files.set(key, value)),
      onEvent(handler) {
        handlers.add(handler);
        for (const event of early.splice(0)) handler(event);
        return () => handlers.delete(handler);
      },
    };
  };
}
