import { text } from "node:stream/consumers";
import type { Tenant, TenantPatch } from "@belay/protocol";
import { type Command, InvalidArgumentError } from "commander";
import { confirm, yesOption } from "./confirm.ts";
import { type Columns, printJson, printList, printResult } from "./print.ts";
import { connect, gather, group, type RemoteOptions, remote, trimmed } from "./remote.ts";

const BYTES_IN: Record<string, number> = {
  "": 1,
  b: 1,
  kb: 1e3,
  mb: 1e6,
  gb: 1e9,
  tb: 1e12,
  kib: 2 ** 10,
  mib: 2 ** 20,
  gib: 2 ** 30,
  tib: 2 ** 40,
};

const dollars = (usd: number): string =>
  usd.toLocaleString("en", { style: "currency", currency: "USD", maximumFractionDigits: 4 });

function size(bytes: number): string {
  const unit = ["TB", "GB", "MB", "kB"].find((each) => bytes >= Number(BYTES_IN[each.toLowerCase()])) ?? "B";
  return `${Number((bytes / Number(BYTES_IN[unit.toLowerCase()])).toFixed(1))} ${unit}`;
}

const usage = (show: (amount: number) => string, used: number, limit: number | null): string =>
  limit === null ? show(used) : `${show(used)} of ${show(limit)}`;

const TENANT_COLUMNS: Columns<Tenant> = {
  ID: ({ id }) => id,
  "THIS MONTH": ({ spentUsd, monthlyBudgetUsd }) => usage(dollars, spentUsd, monthlyBudgetUsd),
  STORAGE: ({ storageBytes, maxStorageBytes }) => usage(size, storageBytes, maxStorageBytes),
  "MAX RUNS": ({ maxRuns }) => maxRuns?.toString(),
  "MAX SANDBOXES": ({ maxSandboxes }) => maxSandboxes?.toString(),
  KEYS: ({ keys, platformKeys }) => [...keys, ...(platformKeys ? ["the operator's"] : [])].join(", ") || "none",
  NAME: ({ name }) => name,
};

/** Commander takes a parser's null for an empty string, so `none` is carried as a word. */
type Limit = number | "none";

interface SetOptions extends RemoteOptions, Pick<TenantPatch, "name" | "platformKeys"> {
  budget?: Limit;
  maxRuns?: Limit;
  maxSandboxes?: Limit;
  maxStorage?: Limit;
}

export function tenantCommands(program: Command): void {
  const tenants = group(program, "tenants", "list tenants, set their limits and keys, and erase them", [
    "set acme --budget 200 --max-runs 10 --max-storage 5GB",
    "set-key acme anthropic < key.txt",
  ]);
  const onTenant = (name: string, description: string): Command =>
    remote(tenants, name, description).argument("<tenant>", "the tenant's id", trimmed);

  remote(tenants, "list", "list tenants, with what each has used").action(list);
  onTenant("show", "show one tenant").action(async (id: string, options: RemoteOptions) =>
    print(options, await connect(options).tenants.get(id)),
  );
  onTenant("set", "make a tenant or change it; what is not given stays, and `none` lifts a limit")
    .option("--name <name>", "a name for people to read")
    .option(
      "--budget <usd>",
      "US dollars for model calls, in each UTC month",
      limit("a number of dollars, such as 49.50"),
    )
    .option("--max-runs <count>", "runs at once", limit("a number"))
    .option("--max-sandboxes <count>", "sandboxes that run a command at once", limit("a number"))
    .option("--max-storage <size>", "the size of its files", limit("a size, such as 500MB or 5GiB", BYTES_IN))
    .option("--platform-keys", "use the operator's key where it has none of its own")
    .option("--no-platform-keys", "never use the operator's keys")
    .action(set);
  onTenant("set-key", "save its own key for a provider, from standard input")
    .argument("<provider>", "such as anthropic", trimmed)
    .action(setKey);
  onTenant("delete-key", "delete its key for a provider")
    .argument("<provider>", "such as anthropic", trimmed)
    .action(deleteKey);
  onTenant("delete", "erase it, with its workspaces, agents, connectors, tokens and keys")
    .addOption(yesOption())
    .action(erase);
}

function print(options: RemoteOptions, tenant: Tenant): void {
  if (options.json) printJson(tenant);
  else printList(options, [tenant], TENANT_COLUMNS, "");
}

async function list(options: RemoteOptions): Promise<void> {
  const client = connect(options);
  printList(options, await gather((page) => client.tenants.list(page)), TENANT_COLUMNS, "No tenants.");
}

async function set(id: string, options: SetOptions): Promise<void> {
  const { name, platformKeys, budget, maxRuns, maxSandboxes, maxStorage } = options;
  const limits = Object.entries({ monthlyBudgetUsd: budget, maxRuns, maxSandboxes, maxStorageBytes: maxStorage });
  const given = Object.fromEntries(limits.map(([field, value]) => [field, value === "none" ? null : value]));
  print(options, await connect(options).tenants.put(id, { name, platformKeys, ...given }));
}

/** A key among the arguments would stay in the shell's history, and show in the list of processes. */
async function setKey(id: string, provider: string, options: RemoteOptions): Promise<void> {
  if (process.stdin.isTTY) throw new Error("give the key on standard input, as in `belay tenants set-key … < key.txt`");
  const tenant = await connect(options).tenants.putKey(id, provider, await text(process.stdin));
  printResult(options, tenant, `Saved ${id}'s key for ${provider}.`);
}

async function deleteKey(id: string, provider: string, options: RemoteOptions): Promise<void> {
  await connect(options).tenants.deleteKey(id, provider);
  printResult(options, { id, provider }, `Deleted ${id}'s key for ${provider}.`);
}

async function erase(id: string, options: RemoteOptions & { yes?: boolean }): Promise<void> {
  const client = connect(options);
  const { storageBytes } = await client.tenants.get(id);
  await confirm(`Erase tenant ${id}, with all its workspaces (${size(storageBytes)} of files)?`, options);
  await client.tenants.delete(id);
  printResult(options, { id }, `Erased ${id}.`);
}

function limit(shape: string, units: Record<string, number> = { "": 1 }): (given: string) => Limit {
  return (given) => {
    if (given.trim().toLowerCase() === "none") return "none";
    const [, amount, unit = ""] = /^\s*\$?(\d+\.?\d*)\s*([a-z]*)\s*$/.exec(given.toLowerCase()) ?? [];
    const value = Number(amount) * Number(units[unit]);
    if (Number.isNaN(value)) throw new InvalidArgumentError(`It must be ${shape}, or none.`);
    return unit ? Math.round(value) : value;
  };
}
