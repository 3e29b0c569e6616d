// A product's backend: each user has a project, asks an agent to work on it, and watches from the browser.
// It keeps the admin's token to itself and no state of its own. The browser gets a token that reads one session.
//
//   BELAY_URL=http://127.0.0.1:7400 BELAY_TOKEN=… MODEL=anthropic/claude-haiku-4-5 node examples/backend.js
//   curl localhost:3000/tasks -H 'x-user: user-42' -d '{"text": "Write a haiku into haiku.txt"}'
//   curl localhost:3000/tasks/SESSION -H 'x-user: user-42'

import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { BelayClient, BelayError } from "belay-harness/client";

const { BELAY_URL: url, BELAY_TOKEN: token, MODEL = "anthropic/claude-haiku-4-5", PORT = 3000 } = process.env;
const STATUS = { invalid_request: 400, unauthenticated: 401, not_found: 404 };

const belay = new BelayClient({ url, token });
const [primaryProvider, ...model] = MODEL.split("/");
const agent = await belay.agents.create({ name: "assistant", primaryProvider, primaryModel: model.join("/") });

async function projectOf(user) {
  const [existing] = (await belay.workspaces.list({ tenantId: user })).data;
  if (existing) return existing;
  // The agent works as the user, so it can read the house rules and cannot change them.
  const permissions = [
    { actor: user, scope: "/", mode: "commit" },
    { actor: user, scope: "/RULES.md", mode: "read" },
  ];
  const project = await belay.workspaces.create({ name: "project", tenantId: user, permissions });
  await belay.workspaces.writeFile(project.id, "/RULES.md", "Keep every file short.\n");
  return project;
}

async function startTask(user, { text }) {
  const { id: workspaceId } = await projectOf(user);
  const session = await belay.sessions.create({ workspaceId, actor: user, agentId: agent.id, budgetUsd: 1 });
  // Once this returns, the work goes on whatever becomes of this process.
  await belay.sessions.send(session.id, text);
  const watch = await belay.tokens.create({
    actor: user,
    sessionId: session.id,
    readOnly: true,
    expiresInSeconds: 900,
  });
  return { id: session.id, watch: { url, token: watch.token } };
}

async function describeTask(user, sessionId) {
  const { actor, workspaceId } = await belay.sessions.get(sessionId);
  if (actor !== user) throw new BelayError("not_found", `there is no task ${sessionId}`);
  const [ending] = (await belay.events.list({ sessionId, types: ["run.finished"] })).data;
  if (!ending) return { done: false };
  const { reason, summary, costUsd, commits } = ending.data;
  const diffs = await Promise.all(commits.map((to) => belay.workspaces.diff(workspaceId, { to })));
  return { done: true, reason, summary, costUsd, changes: diffs.flatMap(({ data }) => data) };
}

async function answer(request) {
  // Your own sign-in goes here. To Belay, an actor is any string.
  const user = request.headers["x-user"];
  if (!user) throw new BelayError("unauthenticated", "say who you are, in x-user");
  const [, collection, id] = request.url.split("/");
  if (collection === "tasks" && request.method === "POST") return startTask(user, await json(request));
  if (collection === "tasks" && id) return describeTask(user, id);
  throw new BelayError("not_found", "try POST /tasks, or GET /tasks/:id");
}

const server = createServer(async (request, response) => {
  const [status, body] = await answer(request).then(
    (result) => [200, result],
    (error) => [error instanceof SyntaxError ? 400 : (STATUS[error.code] ?? 502), { error: error.message }],
  );
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
});
server.listen(PORT, "127.0.0.1", () => console.log(`Listening on http://127.0.0.1:${server.address().port}`));
