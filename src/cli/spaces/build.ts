import { type Command, Option } from 'commander';
import type { CountOptions, MergeOptions, ReduceOptions } from '../../api/build.ts';
import type { Control } from '../../base/progress.ts';
import type { SpaceInfo } from '../../space/describe.ts';
import { PRESETS } from '../../space/settings.ts';
import { withControl } from '../control.ts';
import {
  type AddCommand,
  clusterOption,
  examples,
  integer,
  jsonOption,
  memoryOption,
  seedOption,
  threadsOption,
} from '../options.ts';
import { printResult } from '../print.ts';
import { addInputOptions, describeSummary } from '../text/input.ts';
import { contentsOf, notesOn } from './report.ts';

type Flags<Options> = Options & { json?: boolean };
type Api = typeof import('../../api/build.ts');

const outputOption = (): Option =>
  new Option('-o, --output <space>', 'a new or empty folder, or a space to replace').makeOptionMandatory();

function addSpaceOptions(command: Command): Command {
  return command
    .option('--dim <n>', 'dimensions, usually 50 to 300 (default: 100)', integer)
    .option('--window <n>', 'words counted on each side (default: 5; semantic: 10)', integer)
    .option('--min-count <n>', 'leave out rarer words (default: 5)', integer)
    .addOption(
      new Option(
        '--preset <name>',
        '"semantic" suits similarity and analogies, not tagging; "paper" is the method of Mac-Morpho Revisited',
      ).choices(Object.keys(PRESETS)),
    )
    .option('--fold-digits', 'count every digit as 9')
    .option('--no-fold-digits', 'keep digits apart, whatever the space or the preset says')
    .option('--dedupe', 'count only the first of repeated paragraphs')
    .option('--no-dedupe', 'count them all, whatever the space says')
    .addOption(seedOption())
    .addOption(threadsOption())
    .addOption(memoryOption())
    .addOption(clusterOption())
    .addOption(jsonOption());
}

async function makeAndReport(
  space: string,
  flags: Flags<object>,
  make: (api: Api, control: Control) => Promise<SpaceInfo>,
): Promise<void> {
  const api = await import('../../api/build.ts');
  const info = await withControl((control) => make(api, control));
  console.error(describeSummary({ ...info, language: info.language ?? '' }));
  for (const note of notesOn(info)) console.error(note);
  await printResult(info, flags, () => `${space}: ${contentsOf(info)} (${process.uptime().toFixed(1)} s)`);
}

function addTextCommand(program: Command, name: 'build' | 'count'): Command {
  const command = program
    .command(name)
    .argument(
      '[input...]',
      'files, folders, globs, or - for standard input (default: the text that the space holds)',
    )
    .addOption(outputOption())
    .option('--add', 'add the input to the text that the space holds');
  return addInputOptions(addSpaceOptions(command))
    .option('--tokenized', 'the input is already tokenised: split at spaces alone')
    .action((inputs: string[], flags: Flags<CountOptions>) =>
      makeAndReport(flags.output, flags, (api, control) => api[name]({ ...flags, inputs, ...control })),
    );
}

export const addBuild: AddCommand = (program) =>
  addTextCommand(program, 'build')
    .description('make word vectors from text: count, then reduce')
    .addHelpText(
      'after',
      examples(
        'build ptwiki.xml.bz2 news/ -o pt',
        'build -o pt --preset semantic --dim 300',
        'build wiadomosci.txt.gz -o pl --lang pl --memory 512M',
      ),
    );

export const addCount: AddCommand = (program) =>
  addTextCommand(program, 'count')
    .description('count which words occur near which, into LevelDB')
    .option('--shard <i/n>', 'read only the ith of n shares of the input, for merge to unite')
    .addHelpText(
      'after',
      examples('count ptwiki.xml.bz2 -o pt', 'count news/ -o pt --add', 'count web/ -o part-3 --shard 3/8'),
    );

export const addReduce: AddCommand = (program) =>
  addSpaceOptions(program.command('reduce').argument('<space>', 'a folder that count or build made'))
    .description("make vectors from a space's counts; settings not given stay as they were")
    .addHelpText('after', examples('reduce pt --dim 300', 'reduce pt --preset paper'))
    .action((space: string, flags: Flags<ReduceOptions>) =>
      makeAndReport(space, flags, (api, control) => api.reduce({ ...flags, space, ...control })),
    );

export const addMerge: AddCommand = (program) =>
  addSpaceOptions(
    program.command('merge').argument('<space...>', 'spaces or shards').addOption(outputOption()),
  )
    .description('count the text of several spaces into one')
    .addHelpText('after', examples('merge wikipedia news -o pt', 'merge part-* -o web'))
    .action((spaces: string[], flags: Flags<MergeOptions>) =>
      makeAndReport(flags.output, flags, (api, control) => api.merge({ ...flags, spaces, ...control })),
    );
