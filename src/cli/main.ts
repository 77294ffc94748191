import { Command, CommanderError } from 'commander';
import { explainSystemError, HalvecError, UsageError } from '../base/errors.ts';
import { description, version } from '../io/package-info.ts';
import { corpusCommands } from './corpora/index.ts';
import { checkDashes } from './dashes.ts';
import { examples } from './options.ts';
import { servingCommands } from './serving/index.ts';
import { spaceCommands } from './spaces/index.ts';
import { textCommands } from './text/index.ts';
import { addTrain } from './training/train.ts';
import { vectorCommands } from './vectors/index.ts';

const GROUPS = {
  'Making vectors:': [...textCommands, ...spaceCommands],
  'Using vectors:': [...vectorCommands, ...servingCommands],
  'Tagging:': [addTrain, ...corpusCommands],
};

export function createProgram(): Command {
  const program = new Command('halvec')
    .description(description)
    .version(version)
    .exitOverride()
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .configureOutput({ outputError: (message, write) => write(message.replace(/^error:/, 'halvec:')) })
    .hook('preAction', (_, command) => checkDashes(command))
    .addHelpText(
      'after',
      examples(
        'build ptwiki.xml.bz2 -o pt',
        'neighbors pt rei',
        'train train.txt --vectors pt -o pt.model',
        'tag pt.model news.txt',
        'build --help',
      ),
    );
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
