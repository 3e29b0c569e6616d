// Loaded before a built `belay`, this prints its commands as one shape, in place of running one.
import { createRequire } from "node:module";

const { Command } = createRequire(process.argv[1])("commander");

const valuesOf = ({ argChoices, variadic }) => {
  const one = argChoices ? { enum: argChoices } : { type: "string" };
  return variadic ? { anyOf: [one, { type: "array" }] } : one;
};

function inputsOf({ registeredArguments, options }) {
  const positions = registeredArguments.map((each, index) => [`argument ${index + 1}`, valuesOf(each), each.required]);
  const flags = options.flatMap((option) => {
    const forms = [!option.required && { type: "boolean" }, (option.required || option.optional) && valuesOf(option)];
    const isNeeded = option.mandatory && option.defaultValue === undefined;
    return [option.long, option.short, option.envVar]
      .filter(Boolean)
      .map((name, index) => [name, { anyOf: forms.filter(Boolean) }, isNeeded && index === 0]);
  });
  const inputs = [...positions, ...flags];
  const required = inputs.filter(([, , needed]) => needed).map(([name]) => name);
  return { type: "object", properties: Object.fromEntries(inputs), required };
}

function shapeOf(command) {
  const below = command.commands.flatMap((each) =>
    [each.name(), ...each.aliases()].map((name) => [name, shapeOf(each)]),
  );
  return { type: "command", takes: inputsOf(command), properties: Object.fromEntries(below) };
}

Command.prototype.parseAsync = async function () {
  console.log(JSON.stringify(shapeOf(this)));
};
