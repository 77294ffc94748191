// Makes a command's arguments, flags and help from its schema.
import type { Command, OptionValues } from 'commander';
import { OPTION_MENTION, UsageError } from '../base/errors.ts';
import { type Given, helpOf, type Option, type Schema } from '../base/options.ts';

/** What a command line says beside the options. */
export interface Extras {
  json: boolean;
  /** The arguments after those of the schema. */
  words: string[];
}

export interface CommandLine<Options extends Schema = Schema> {
  name: string;
  alias?: string;
  summary: string;
  options: Options;
  /** The options that are given by their place. */
  arguments: (keyof Options & string)[];
  /** The help of further arguments, which stand for the options that cannot be typed as they are. */
  words?: string;
  /** For what a program has to give, and a person need not. */
  defaults?: Partial<Given<Options>>;
  examples: string[];
  run(options: Given<Options>, extras: Extras): Promise<void>;
}

/** Commands under one name. */
export interface Family extends Pick<CommandLine, 'name' | 'summary' | 'examples'> {
  members: CommandLine[];
}

export const command = <Options extends Schema>(line: CommandLine<Options>) => line as unknown as CommandLine;

export const flagOf = (key: string): string =>
  key.length === 1 ? `-${key}` : `--${key.replace(/[A-Z]/g, '-$&').toLowerCase()}`;

/** A message with the options that it names written as they are typed for this command. */
export const withFlags = (message: string, line?: CommandLine): string =>
  message.replace(OPTION_MENTION, (_, key: string, value?: string) => {
    if (line?.arguments.includes(key)) return `<${line.options[key].value}>`;
    return value === undefined ? flagOf(key) : `${flagOf(key)} ${value}`;
  });

export const describeExamples = (lines: string[]): string =>
  `\nExamples:\n${lines.map((line) => `  halvec ${line}`).join('\n')}`;

/** What is not read or written from start to end, by the name that the help gives it. */
const ON_DISK = ['model', 'space', 'folder', 'lexicon'];

/** Refuses a `-` that cannot stand for standard input or output. */
function checkDashes(options: Schema, given: Record<string, unknown>): void {
  const keys = Object.keys(given).flatMap((key) =>
    [given[key]].flat().flatMap((value) => (value === '-' ? key : [])),
  );
  for (const key of keys) {
    const { value: holds = '' } = options[key];
    const stream = key === 'output' ? 'go to standard output' : 'come from standard input';
    if (ON_DISK.includes(holds)) throw new UsageError(`a ${holds} cannot ${stream}. Give a path for "-".`);
  }
  if (keys.filter((key) => key !== 'output').length > 1)
    throw new UsageError('standard input can be read only once. Give a path for all but one "-".');
}

/** Such as `-o, --output <file>`. */
export const flagsOf = (key: string, { value }: Option): string =>
  `${key === 'output' ? '-o, ' : ''}${flagOf(key)}${value ? ` <${value}>` : ''}`;

export const negationOf = (key: string): string => flagOf(key).replace('--', '--no-');

/** Such as `<input...>`. */
export function argumentOf({ value, item, isRequired }: Option): string {
  const name = `${value}${item ? '...' : ''}`;
  return isRequired ? `<${name}>` : `[${name}]`;
}

export const canBeTyped = ({ value, fromText, item }: Option): boolean => !!(value || (fromText && !item));

/** An option as the command line has it, with the default that only a person gets. */
export function optionOf({ options, defaults = {} }: CommandLine, key: string): Option {
  return key in defaults
    ? { ...options[key], isRequired: false, usual: String(defaults[key]) }
    : options[key];
}

function addFlag(parser: Command, key: string, option: Option): void {
  const { value, fromText, negation, isRequired = false } = option;
  const flag = parser.createOption(flagsOf(key, option), helpOf(option)).makeOptionMandatory(isRequired);
  parser.addOption(value && fromText ? flag.argParser(fromText) : flag);
  if (negation) parser.option(negationOf(key), negation);
}

/** `onRun` is told the command that is about to run. */
export function addCommand(
  parent: Command,
  line: CommandLine | Family,
  onRun: (line: CommandLine) => void,
): void {
  const parser = parent.command(line.name).description(line.summary);
  parser.addHelpText('after', describeExamples(line.examples));
  if ('members' in line) {
    for (const member of line.members) addCommand(parser, member, onRun);
    return;
  }
  if (line.alias) parser.alias(line.alias);
  for (const option of line.arguments.map((key) => optionOf(line, key)))
    parser.argument(argumentOf(option), helpOf(option));
  if (line.words) parser.argument('[word...]', line.words);
  for (const [key, option] of Object.entries(line.options)) {
    if (canBeTyped(option) && !line.arguments.includes(key)) addFlag(parser, key, optionOf(line, key));
  }
  parser.option('--json', 'print the result as one JSON value').action(() => {
    const { json = false, ...given }: OptionValues = { ...line.defaults, ...parser.opts() };
    for (const [place, key] of line.arguments.entries()) {
      if (place < parser.args.length) given[key] = parser.processedArgs[place];
    }
    onRun(line);
    checkDashes(line.options, given);
    return line.run(given, { json, words: parser.processedArgs[line.arguments.length] ?? [] });
  });
}
