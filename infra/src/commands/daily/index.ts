import type { Command } from "commander";

export function dailyCommands(_program: Command): void {}
