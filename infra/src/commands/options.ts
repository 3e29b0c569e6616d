import { InvalidArgumentError, Option } from "commander";

export function integerBetween(min: number, max: number): (value: string) => number {
  return (value) => {
    if (!/^\d+$/.test(value.trim()) || Number(value) < min || Number(value) > max)
      throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
    return Number(value);
  };
}

export function sandboxOption(): Option {
  return new Option("--sandbox <engine>", "what isolates commands")
    .choices(["auto", "docker", "bubblewrap"])
    .env("BELAY_SANDBOX")
    .default("auto");
}
