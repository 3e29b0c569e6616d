import { BelayClient, paginate } from "@belay/client";
import { limits, type Page } from "@belay/protocol";
import type { Command } from "commander";
import { runningStack } from "../../stack/connect.ts";
import { DEFAULT_DATA } from "../../stack/data-directory.ts";

export interface RemoteOptions {
  data?: string;
  json?: boolean;
}

/** A group of subcommands, whose help ends with `examples`. */
export function group(program: Command, name: string, description: string, examples: string[]): Command {
  const lines = examples.map((example) => `  belay ${name} ${example}`);
  return program
    .command(name)
    .description(description)
    .addHelpText("after", `\nExamples:\n${lines.join("\n")}`);
}

/** A subcommand with the options that all of them have. */
export function remote(parent: Command, name: string, description: string): Command {
  return parent
    .command(name)
    .description(description)
    .option("--data <dir>", `use the stack on this folder (default: BELAY_URL and BELAY_TOKEN, else ${DEFAULT_DATA})`)
    .option("--json", "print JSON, as the HTTP API gives it");
}

export function connect({ data }: RemoteOptions): BelayClient {
  const running = runningStack(data);
  if (running) return new BelayClient(running);
  throw new Error(
    `Belay is not running on ${data ?? DEFAULT_DATA}; start it with \`belay up\`, name its folder with --data, or set BELAY_URL and BELAY_TOKEN`,
  );
}

/** The items of every page of a list, or the first `most`. */
export async function gather<T>(
  list: (page: { after?: string; limit: number }) => Promise<Page<T>>,
  most = Number.POSITIVE_INFINITY,
): Promise<T[]> {
  const items: T[] = [];
  const limit = Math.min(most, limits.maxPageSize);
  for await (const item of paginate((page) => list({ ...page, limit }))) if (items.push(item) === most) break;
  return items;
}

/** People know a workspace by its name, which serves wherever just one has it. */
export async function workspaceIdOf(client: BelayClient, idOrName: string): Promise<string> {
  if (/^ws_[0-9a-f]{24}$/.test(idOrName)) return idOrName;
  const workspaces = await gather((page) => client.workspaces.list(page));
  const [id, ...others] = workspaces.filter(({ name }) => name === idOrName).map((workspace) => workspace.id);
  if (!id) throw new Error(`there is no workspace ${idOrName}; \`belay workspaces list\` shows them`);
  if (others.length > 0)
    throw new Error(
      `${others.length + 1} workspaces are named ${idOrName}; give an id, such as the newest's, ${others.at(-1)}`,
    );
  return id;
}

/** For an id as it is pasted. */
export function trimmed(value: string): string {
  return value.trim();
}
