import { functionNameOf } from '../../scripts/options-page.js';
import { createProgram } from '../../src/cli/main.ts';

const leavesOf = (command, path) =>
  command.commands.length > 0
    ? command.commands.flatMap((part) => leavesOf(part, [...path, part.name()]))
    : [{ name: path.join(' '), path }];

/** Every command that does something, with the name of its library function. */
export const COMMANDS = leavesOf(createProgram(), []).map(({ name, path }) => ({
  name,
  path,
  functionName: functionNameOf(name),
}));
