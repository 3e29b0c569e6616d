import { BelayClient } from "@belay/client";
import { afterAll, expect, inject, onTestFinished, test } from "vitest";
import { scratchDatabase, scratchDirectory } from "../support/scratch.ts";
import { startModel } from "../support/scripted-model.ts";
import { startNats } from "../support/servers.ts";
import { useStack } from "../support/stack.ts";
import { environmentOf, startExample } from "./support.ts";

const model = await startModel([
  { bash: "echo 'Anything goes.' > RULES.md" },
  { bash: "echo 'An old pond' > haiku.txt" },
  { text: "Written." },
]);
afterAll(model.close);
const stack = useStack(() => model.environment);

test("the backend runs a user's task, lets the browser watch it, and shows it to no one else", async () => {
  const { output } = startExample("backend.js", [], { ...environmentOf(stack), PORT: "0" });
  await expect.poll(() => output.stdout + output.stderr).toContain("Listening on");
  const call = async (user, path, body) => {
    const options = { method: body ? "POST" : "GET", headers: { "x-user": user }, body };
    const response = await fetch(/http\S+/.exec(output.stdout)[0] + path, options);
    return { status: response.status, ...(await response.json()) };
  };

  const { id, watch } = await call("user-42", "/tasks", JSON.stringify({ text: "Write a haiku." }));
  const browser = new BelayClient(watch);
  await browser.events.follow({ sessionId: id, types: ["run.finished"] }).next();
  await expect(browser.sessions.send(id, "More")).rejects.toMatchObject({ code: "forbidden" });

  expect(await call("user-42", `/tasks/${id}`)).toMatchObject({
    reason: "success",
    summary: "Written.",
    changes: [{ path: "/haiku.txt", diff: expect.stringContaining("+An old pond") }],
  });
  expect((await call("user-43", `/tasks/${id}`)).status).toBe(404);
  expect((await call("user-42", "/tasks", "{")).status).toBe(400);
});

test("the embedded parts run commands under grants without a model, and let the process end", async () => {
  const nats = await startNats(scratchDirectory());
  onTestFinished(() => nats.daemon.stop());
  const { code, stdout, stderr } = await startExample("embedded.js", [], {
    NATS_URL: nats.url,
    DATABASE_URL: await scratchDatabase(),
    PATH: `${inject("bubblewrap").replace(/\/bwrap$/, "")}:${process.env.PATH}`,
  }).ended;

  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  expect(stdout).toBe(`$ ls
data
out
[clean]
$ echo $(($(paste -sd+ data/sales.txt))) | tee out/total.txt
42
[committed] /out/total.txt
$ rm data/sales.txt
[rejected] /data/sales.txt
The newest commit is by user-42: echo $(($(paste -sd+ data/sales.txt))) | tee out/total.txt
`);
});
