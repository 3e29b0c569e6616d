import { setFlagsFromString } from "node:v8";
import { messageOf } from "@belay/protocol";
import { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { backupCommands } from "./commands/backup.ts";
import { contentCommands } from "./commands/contents.ts";
import { dailyCommands } from "./commands/daily/index.ts";
import { demoCommand } from "./commands/demo.ts";
import { doctorCommand } from "./commands/doctor.ts";
import { execCommand } from "./commands/exec.ts";
import { migrateCommand } from "./commands/migrate.ts";
import { runCommand } from "./commands/run.ts";
import { serveCommand } from "./commands/serve.ts";
import { upCommand } from "./commands/up.ts";
import { stderr } from "./task/terminal.ts";

export { services } from "./services.ts";

const program = new Command("belay")
  .description(manifest.description)
  .version(manifest.version)
  .showSuggestionAfterError();
const commands = [
  upCommand,
  runCommand,
  execCommand,
  demoCommand,
  dailyCommands,
  doctorCommand,
  backupCommands,
  contentCommands,
  migrateCommand,
  serveCommand,
];
for (const command of commands) command(program);

// `fetch` parses HTTP in WebAssembly. Optimising that takes longer than most commands do, so only a service does it.
program.hook("preAction", (_, command) => {
  if (command.name() === "serve") return;
  // This loads `fetch`. Once a flag is set, Node cannot use the bytecode that it has for it.
  void Response;
  setFlagsFromString("--no-wasm-tier-up --no-wasm-dynamic-tiering");
});

export async function main(): Promise<void> {
  // A reader that has had enough, such as `head`, must not stop a command from cleaning up.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

  try {
    await program.parseAsync();
  } catch (error) {
    stderr.line(`belay: ${messageOf(error)}`);
    process.exitCode = 1;
  }
}
