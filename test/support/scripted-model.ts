import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { KNOWN_PROVIDERS, NATIVE_PROVIDER_ENV_VARS } from "@belay/protocol";

/**
 * A model behind real HTTP, in each wire format. `script` is given each call as
 * `{ provider, model, system, messages: [{ role: "user" | "assistant" | "tool", text }], tools: [name], turn, body }`,
 * where `turn` counts the assistant messages so far, and answers `{ text?, bash?, calls?: [{ name, input }] }`.
 * It may be a list of answers, one for each turn. Replace it at any time through the result's `script`.
 */
export async function startModel(script = [{ text: "Done." }]) {
  const model = { script, calls: [], environment: {}, close: () => server.close().closeAllConnections() };
  const server = createServer(async (request, response) => {
    const provider = request.url.split("/")[1];
    const format = request.url.endsWith("/messages") ? messagesFormat : chatFormat;
    const body = await json(request);
    const call = { provider, model: body.model, body, ...format.read(body) };
    call.turn = call.messages.filter(({ role }) => role === "assistant").length;
    model.calls.push(call);
    const {
      text = "",
      bash,
      calls = [],
    } = Array.isArray(model.script) ? model.script[call.turn] : await model.script(call);
    response.writeHead(200, { "content-type": "text/event-stream" });
    format.write(response, text, bash ? [{ name: "bash", input: { command: bash } }] : calls);
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  for (const id of KNOWN_PROVIDERS)
    model.environment[`${id.toUpperCase()}_BASE_URL`] = `http://127.0.0.1:${server.address().port}/${id}`;
  for (const name of NATIVE_PROVIDER_ENV_VARS) model.environment[name] = `test-key-in-${name}`;
  return model;
}

const messagesFormat = {
  read: ({ system, messages, tools = [] }) => ({
    system,
    tools: tools.map(({ name }) => name),
    messages: messages.flatMap(({ role, content }) => {
      const blocks = typeof content === "string" ? [{ text: content }] : content;
      if (role === "assistant") return { role, text: blocks.map(({ text = "" }) => text).join("") };
      return blocks.map((block) =>
        block.type === "tool_result" ? { role: "tool", text: block.content } : { role, text: block.text },
      );
    }),
  }),
  write(response, text, calls) {
    const send = (type, rest) => response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...rest })}\n\n`);
    send("message_start", {
      message: { id: "msg_1", role: "assistant", content: [], usage: { input_tokens: 100, output_tokens: 1 } },
    });
    const blocks = [
      ...(text
        ? [
            [
              { type: "text", text: "" },
              { type: "text_delta", text },
            ],
          ]
        : []),
      ...calls.map(({ name, input }, index) => [
        { type: "tool_use", id: `toolu_${index}`, name, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(input) },
      ]),
    ];
    for (const [index, [block, delta]] of blocks.entries()) {
      send("content_block_start", { index, content_block: block });
      send("content_block_delta", { index, delta });
      send("content_block_stop", { index });
    }
    send("message_delta", {
      delta: { stop_reason: calls.length > 0 ? "tool_use" : "end_turn" },
      usage: { output_tokens: 20 },
    });
    send("message_stop");
  },
};

const chatFormat = {
  read: ({ messages: [system, ...messages], tools = [] }) => ({
    system: system.content,
    tools: tools.map((tool) => tool.function.name),
    messages: messages.map(({ role, content }) => ({ role, text: content ?? "" })),
  }),
  write(response, text, calls) {
    const send = (chunk) => response.write(`data: ${JSON.stringify(chunk)}\n\n`);
    const delta = (value, finish = null) => send({ choices: [{ index: 0, delta: value, finish_reason: finish }] });
    delta({ role: "assistant", content: text });
    for (const [index, { name, input }] of calls.entries())
      delta({
        tool_calls: [
          { index, id: `call_${index}`, type: "function", function: { name, arguments: JSON.stringify(input) } },
        ],
      });
    delta({}, calls.length > 0 ? "tool_calls" : "stop");
    send({ choices: [], usage: { prompt_tokens: 100, completion_tokens: 20 } });
    response.write("data: [DONE]\n\n");
  },
};
