import { type Command, Option } from 'commander';
import type { BuildOptions, ReduceOptions } from '../../api/build.ts';
import type { Control } from '../../io/progress.ts';
import type { SpaceInfo } from '../../space/describe.ts';
import { PRESETS } from '../../space/settings.ts';
import { withControl } from '../control.ts';
import {
  type AddCommand,
  examples,
  integer,
  jsonOption,
  memoryOption,
  seedOption,
  threadsOption,
} from '../options.ts';
import { formatCount, printResult } from '../print.ts';
import { addInputOptions, printSummary } from '../text/input.ts';

type Flags<Options> = Options & { json?: boolean };

function addSpaceOptions(command: Command): Command {
  return command
    .option('--dim <n>', 'dimensions, usually 50 to 300 (default: 100)', integer)
    .option('--window <n>', 'words counted on each side (default: 5)', integer)
    .option('--min-count <n>', 'leave out rarer words (default: 5)', integer)
    .addOption(
      new Option('--preset <name>', '"paper" is the method of Mac-Morpho Revisited').choices(
        Object.keys(PRESETS),
      ),
    )
    .option('--fold-digits', 'count every digit as 9')
    .option('--dedupe', 'count only the first of repeated paragraphs')
    .addOption(seedOption())
    .addOption(threadsOption())
    .addOption(memoryOption())
    .addOption(jsonOption());
}

async function makeAndReport(
  space: string,
  flags: Flags<object>,
  make: (control: Control) => Promise<SpaceInfo>,
): Promise<void> {
  const start = performance.now();
  const info = await withControl(make);
  const { language = '', tokens, countedTokens = tokens, words = 0, dimensions, settings } = info;
  printSummary({ ...info, language });
  if (settings?.dedupe)
    console.error(`repeated paragraphs: ${formatCount(tokens - countedTokens)} tokens dropped`);
  const usual = PRESETS[settings?.preset ?? 'default'].dimensions;
  if (dimensions && dimensions < usual && settings?.dim === undefined) {
    console.error(`The counts are too few for ${usual} dimensions, so the vectors have ${dimensions}.`);
  }
  const holds = `${formatCount(words)} words${dimensions ? `, ${dimensions} dimensions` : ' counted'}`;
  await printResult(
    info,
    flags,
    () => `${space}: ${holds} (${((performance.now() - start) / 1000).toFixed(1)} s)`,
  );
}

function addTextCommand(program: Command, name: 'build' | 'count'): Command {
  const command = program
    .command(name)
    .argument(
      '[input...]',
      'files, folders, globs, or - for standard input (default: the text that the space holds)',
    )
    .requiredOption('-o, --output <space>', 'a new or empty folder, or a space to replace');
  return addInputOptions(addSpaceOptions(command))
    .option('--tokenized', 'the input is already tokenised: split at spaces alone')
    .action(async (inputs: string[], flags: Flags<BuildOptions>) => {
      const api = await import('../../api/build.ts');
      await makeAndReport(flags.output, flags, (control) => api[name]({ ...flags, inputs, ...control }));
    });
}

export const addBuild: AddCommand = (program) =>
  addTextCommand(program, 'build')
    .description('make word vectors from text: count, then reduce')
    .addHelpText(
      'after',
      examples(
        'build ptwiki.xml.bz2 news/ -o pt',
        'build -o pt --window 10 --dim 300',
        'build wiadomosci.txt.gz -o pl --lang pl --memory 512M',
      ),
    );

export const addCount: AddCommand = (program) =>
  addTextCommand(program, 'count')
    .description('count which words occur near which, into LevelDB')
    .addHelpText('after', examples('count ptwiki.xml.bz2 -o pt', 'count tokens.txt -o pt --tokenized'));

export const addReduce: AddCommand = (program) =>
  addSpaceOptions(program.command('reduce').argument('<space>', 'a folder that count or build made'))
    .description("make vectors from a space's counts; settings not given stay as they were")
    .addHelpText('after', examples('reduce pt --dim 300', 'reduce pt --preset paper'))
    .action(async (space: string, flags: Flags<ReduceOptions>) => {
      const { reduce } = await import('../../api/build.ts');
      await makeAndReport(space, flags, (control) => reduce({ ...flags, space, ...control }));
    });
