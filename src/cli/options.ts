import { type Command, InvalidArgumentError, Option } from 'commander';

/** Adds one command. Its action imports the library lazily, so that start-up pays only for what runs. */
export type AddCommand = (program: Command) => void;

/** Parses a whole number; the library function checks its range. */
export function integer(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError('Give a whole number.');
  return Number(value);
}

/** Gathers an option that may be given several times. */
export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const jsonOption = (): Option => new Option('--json', 'print the result as one JSON value');

export const threadsOption = (): Option =>
  new Option('--threads <n>', 'worker threads (default: all cores)').argParser(integer);

export const memoryOption = (): Option =>
  new Option('--memory <size>', 'memory to stay within, such as 256M or 2G (default: 1G, or 256M a thread)');

export const clusterOption = (): Option =>
  new Option(
    '--cluster <url>',
    'give the jobs to the workers of this Redis server, such as redis://host:6379',
  );

export const encodingOption = (): Option =>
  new Option('--encoding <name>', 'such as latin1; INPUT=NAME for one input (default: UTF-8)').argParser(
    repeated,
  );

export const seedOption = (): Option =>
  new Option('--seed <n>', 'seed of all random choices (default: 1)').argParser(integer);

export const languageOption = (): Option =>
  new Option(
    '--lang <code>',
    'pt, pl, en, or any other code for neutral rules (default: as declared, else pt)',
  );

/** The closing section of a command's help. */
export const examples = (...lines: string[]): string =>
  `\nExamples:\n${lines.map((line) => `  halvec ${line}`).join('\n')}`;
