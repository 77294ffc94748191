import { Command, CommanderError } from 'commander';
import { explainSystemError, HalvecError, UsageError } from '../base/errors.ts';
import { description, version } from '../io/package-info.ts';
import { addCommand, type CommandLine, describeExamples, withFlags } from './command.ts';
import { corpus, lexicon } from './corpora.ts';
import { info } from './info.ts';
import { serve } from './serve.ts';
import { build, count, merge, reduce, worker } from './spaces.ts';
import { crossval } from './taggers/crossval.ts';
import { score } from './taggers/score.ts';
import { tag, vote } from './taggers/tag.ts';
import { ensemble, shrink, train } from './taggers/train.ts';
import { download, extract } from './text.ts';
import { compare } from './vectors/compare.ts';
import { embed } from './vectors/embed.ts';
import { evaluate } from './vectors/evaluate.ts';
import { exportVectors } from './vectors/export.ts';
import { analogy, neighbors, similarity } from './vectors/lookups.ts';

export const COMMAND_GROUPS = {
  'Making vectors:': [download, extract, build, count, reduce, merge, info, worker],
  'Using vectors:': [neighbors, similarity, analogy, embed, compare, evaluate, exportVectors, serve],
  'Tagging:': [train, tag, score, vote, ensemble, shrink, crossval, corpus, lexicon],
};

const EXAMPLES = [
  'build ptwiki.xml.bz2 -o pt',
  'neighbors pt rei',
  'train train.txt --vectors pt -o pt.model',
  'tag pt.model news.txt',
  'build --help',
];

let running: CommandLine | undefined;

export function createProgram(): Command {
  const program = new Command('halvec')
    .description(description)
    .version(version)
    .exitOverride()
    .configureHelp({ helpWidth: 80, subcommandTerm: (command) => command.name() })
    .configureOutput({ outputError: (message, write) => write(message.replace(/^error:/, 'halvec:')) })
    .addHelpText('after', describeExamples(EXAMPLES));
  for (const [heading, commands] of Object.entries(COMMAND_GROUPS)) {
    program.commandsGroup(heading);
    for (const command of commands) addCommand(program, command, (line) => (running = line));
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
  console.error('halvec:', error instanceof HalvecError ? withFlags(error.message, running) : error);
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
