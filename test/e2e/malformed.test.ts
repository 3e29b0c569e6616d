import { connectBus } from "@belay/bus";
import { subjects } from "@belay/protocol";
import { storeClient } from "@belay/remotes";
import { expect, onTestFinished, test } from "vitest";
import { useStack } from "../support/stack.ts";

const stack = useStack(() => ({ BELAY_LOG_LEVEL: "silent" }));

test.each([
  ['{"name": ', /JSON/],
  [
    '{"name": "a", "permissions": [{ "actor": "a", "scope": "docs", "mode": "read" }]}',
    /permissions\.0\.scope: must start with \//,
  ],
  ['{"name": "a", "permissions": [], "setings": {}}', /setings/],
])("a malformed request gets a 400 that names the fault: %s", async (body, message) => {
  const response = await stack.request("POST", "/v1/workspaces", {
    body,
    headers: { "content-type": "application/json" },
  });
  expect(response.status).toBe(400);
  expect((await response.json()).error).toMatchObject({
    code: "invalid_request",
    message: expect.stringMatching(message),
  });
});

test("a malformed bus message is answered or set aside, and the work behind it goes on", async () => {
  const bus = await connectBus({ servers: stack.nats.url });
  onTestFinished(() => bus.close());
  const session = await stack.session(await stack.workspace());

  const reply = await bus.connection.request(subjects.call("store.workspace.get"), "not JSON", { timeout: 60_000 });
  expect(reply.string()).toContain("invalid_request");
  await expect(storeClient(bus).getWorkspace({ workspaceId: 7 })).rejects.toThrow(/workspaceId/);

  for (const channel of ["inbox", "request", "exec"])
    for (const body of ["not JSON", '{"v":1}'])
      await bus.connection.request(
        subjects.events({ workspaceId: session.workspaceId, sessionId: session.id, channel }),
        body,
        { timeout: 60_000 },
      );
  expect((await session.exec("echo still here")).stdout).toBe("still here\n");
  expect((await session.until("execution.finished")).data.stdout).toBe("still here\n");
  expect((await stack.admin.sessions.get(session.id)).status).toBe("idle");
});
