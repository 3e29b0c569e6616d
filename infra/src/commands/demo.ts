import type { Command } from "commander";
import { serveScript } from "../demo/model-server.ts";
import { DEMO_PROJECT, DEMO_TASK, DEMO_TURNS } from "../demo/script.ts";
import { interruption } from "../signals.ts";
import { withOwnStack } from "../stack/connect.ts";
import { converse, exitCodeOf } from "../task/converse.ts";
import { showDiff } from "../task/show.ts";
import { stdout } from "../task/terminal.ts";
import { sandboxOption } from "./options.ts";

export function demoCommand(program: Command): void {
  program
    .command("demo")
    .description("watch a scripted model mend a small project; needs no key")
    .addOption(sandboxOption())
    .action(demo);
}

async function demo({ sandbox }: { sandbox: string }): Promise<void> {
  stdout.line(
    "The model in this demo is scripted. The services, the sandbox, the commands and the commits are real.",
    "bold",
  );
  const signal = interruption();
  const model = await serveScript(DEMO_TURNS);
  const environment = { ...process.env, OLLAMA_BASE_URL: model.url };
  await withOwnStack({ sandbox, signal, environment }, async (client) => {
    const actor = "demo";
    const { id: workspaceId } = await client.workspaces.create({
      name: "slug",
      permissions: [{ actor, scope: "/", mode: "commit" }],
    });
    for (const [path, content] of Object.entries(DEMO_PROJECT))
      await client.workspaces.writeFile(workspaceId, path, content);
    const agent = await client.agents.create({ name: "Scripted", primaryProvider: "ollama", primaryModel: "scripted" });
    const session = await client.sessions.create({ workspaceId, actor, agentId: agent.id });

    stdout.line(`\n> ${DEMO_TASK}\n`);
    process.exitCode = exitCodeOf(await converse(client, session.id, DEMO_TASK, signal));
    await showDiff(client, stdout, workspaceId, session.head);
    stdout.line('\nWith a key such as ANTHROPIC_API_KEY, try: belay run "your task" --dir path/to/project', "dim");
  }).finally(() => model.close());
}
