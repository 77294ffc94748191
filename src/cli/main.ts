import { Command, CommanderError } from 'commander';
import { explainSystemError, HalvecError, UsageError } from '../base/errors.ts';
import { description, version } from '../io/package-info.ts';
import type { AddCommand } from './options.ts';

const MAKING = 'Making vectors:';
const USING = 'Using vectors:';
const TAGGING = 'Tagging:';

/** The quickest commands come first, since groups are loaded only until the wanted command is found. */
const GROUPS: [heading: string, load: () => Promise<AddCommand[]>][] = [
  [USING, async () => (await import('./vectors/index.ts')).vectorCommands],
  [TAGGING, async () => (await import('./corpora/index.ts')).corpusCommands],
  [TAGGING, async () => (await import('./training/index.ts')).trainingCommands],
  [MAKING, async () => (await import('./spaces/index.ts')).spaceCommands],
  [MAKING, async () => (await import('./text/index.ts')).textCommands],
  [USING, async () => (await import('./serving/index.ts')).servingCommands],
];

function createProgram(): Command {
  const program = new Command('halvec').description(description).version(version).exitOverride();
  return program.configureHelp({ subcommandTerm: (command) => command.name() });
}

/** A program that has the `wanted` command, or else one that has all, in the order of the help. */
async function programFor(wanted: string | undefined): Promise<Command> {
  const mayBeCommand = wanted !== undefined && !wanted.startsWith('-');
  for (const [, load] of mayBeCommand ? GROUPS : []) {
    const program = createProgram();
    for (const addCommand of await load()) addCommand(program);
    if (program.commands.some((command) => command.name() === wanted)) return program;
  }
  const program = createProgram();
  for (const section of [MAKING, USING, TAGGING]) {
    program.commandsGroup(section);
    for (const [, load] of GROUPS.filter(([heading]) => heading === section)) {
      for (const addCommand of await load()) addCommand(program);
    }
  }
  return program;
}

/** Prints a failure, and returns the exit status for it. */
function report(caught: unknown): number {
  if (caught instanceof CommanderError) return caught.exitCode === 0 ? 0 : 2;
  const error = explainSystemError(caught);
  if (error instanceof Error && error.name === 'AbortError') {
    console.error('halvec: stopped.');
    return 130;
  }
  // Only a fault of halvec's own comes with a stack.
  console.error('halvec:', error instanceof HalvecError ? error.message : error);
  return error instanceof UsageError ? 2 : 1;
}

export async function main(argv: string[]): Promise<void> {
  // A reader such as `head` may close the pipe early; that is no failure.
  process.stdout.on('error', (error: NodeJS.ErrnoException) =>
    process.exit(error.code === 'EPIPE' ? 0 : report(error)),
  );
  try {
    await (await programFor(argv[2])).parseAsync(argv);
  } catch (error) {
    process.exitCode = report(error);
  }
}
