import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { explainSystemError, HalvecError, UsageError } from '../io/errors.ts';
import { corpusCommands } from './corpora/index.ts';
import { servingCommands } from './serving/index.ts';
import { spaceCommands } from './spaces/index.ts';
import { textCommands } from './text/index.ts';
import { trainingCommands } from './training/index.ts';
import { vectorCommands } from './vectors/index.ts';

const GROUPS = {
  'Making vectors:': [...spaceCommands, ...textCommands],
  'Using vectors:': [...vectorCommands, ...servingCommands],
  'Tagging:': [...trainingCommands, ...corpusCommands],
};

function createProgram(): Command {
  const { version, description } = createRequire(import.meta.url)('../../package.json');
  const program = new Command('halvec').description(description).version(version).exitOverride();
  for (const [heading, commands] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const addCommand of commands) addCommand(program);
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
    await createProgram().parseAsync(argv);
  } catch (error) {
    process.exitCode = report(error);
  }
}
