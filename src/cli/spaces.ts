import type { BuildSummary } from '../api/build.ts';
import { counted, formatCount } from '../base/figures.ts';
import type { Control } from '../base/progress.ts';
import * as library from '../library.ts';
import * as schemas from '../options/index.ts';
import type { SpaceInfo } from '../space/describe.ts';
import { PRESETS } from '../space/settings.ts';
import { command, type Extras } from './command.ts';
import { printResult } from './print.ts';
import { controlled } from './runs.ts';
import { describeSummary } from './text.ts';

/** What a space holds, in a few words. */
function contentsOf({ tokens, words, casedForms, phrases, dimensions, outdated }: SpaceInfo): string {
  if (words === undefined)
    return tokens > 0 ? `${formatCount(tokens)} tokens read, not yet counted` : 'nothing yet';
  const rows = [
    `${formatCount(words)} words`,
    ...(casedForms === undefined ? [] : [counted(casedForms, 'capitalised form')]),
    ...(phrases === undefined ? [] : [counted(phrases, 'phrase')]),
  ];
  return `${rows.join(', ')}${dimensions && !outdated ? `, ${dimensions} dimensions` : ' counted'}`;
}

/** What a user should know of a space beyond its figures. */
export function notesOn({
  tokens,
  countedTokens = tokens,
  dimensions,
  alignment,
  outdated,
  wordsWithoutVector,
  phrasesWithoutVector,
  missingShards,
  settings,
  inputsUnchanged,
}: BuildSummary): string[] {
  const usual = PRESETS[settings?.preset ?? 'default'].dimensions;
  const hasShrunk = dimensions && !outdated && dimensions < usual && settings?.dim === undefined;
  return [
    inputsUnchanged && 'The inputs are unchanged since the last run, so these figures are from its reading.',
    countedTokens < tokens &&
      `Repeated paragraphs held ${formatCount(tokens - countedTokens)} tokens, which were not counted.`,
    hasShrunk && `The counts are too few for ${usual} dimensions, so the vectors have ${dimensions}.`,
    wordsWithoutVector &&
      `Words with no vector, since they never stand near a frequent word: ${formatCount(wordsWithoutVector)}.`,
    phrasesWithoutVector &&
      `Listed phrases with no vector, being too rare, repeated or not of two to four words: ${formatCount(phrasesWithoutVector)}.`,
    alignment &&
      `Aligned on ${counted(alignment.words, 'word')}, whose mean cosine with the other vectors is ${alignment.cosine.toFixed(3)}.`,
    outdated && 'The vectors are still those of earlier counts: run "halvec reduce" to renew them.',
    missingShards && `Shards not in this space: ${missingShards.join(', ')}.`,
  ].filter((note) => typeof note === 'string');
}

const making =
  <Options extends Control & ({ output: string } | { space: string })>(
    make: (options: Options) => Promise<SpaceInfo>,
  ) =>
  async (options: Options, extras: Extras): Promise<void> => {
    const info = await controlled(make)(options);
    console.error([describeSummary({ ...info, language: info.language ?? '' }), ...notesOn(info)].join('\n'));
    const space = 'space' in options ? options.space : options.output;
    await printResult(info, extras, () => `${space}: ${contentsOf(info)} (${process.uptime().toFixed(1)} s)`);
  };

export const build = command({
  name: 'build',
  summary: 'make word vectors from text, in a folder called a space: count, then reduce',
  options: schemas.build,
  arguments: ['inputs'],
  examples: [
    'build ptwiki.xml.bz2 news/ -o pt',
    'build -o pt --preset semantic --dim 300',
    'build -o pt --phrases --cased',
    'build wiadomosci.txt.gz -o pl --lang pl --memory 512M',
  ],
  run: making(library.build),
});

export const count = command({
  name: 'count',
  summary: 'count which words occur near which, into a space',
  options: schemas.count,
  arguments: ['inputs'],
  examples: ['count ptwiki.xml.bz2 -o pt', 'count news/ -o pt --add', 'count web/ -o part-3 --shard 3/8'],
  run: making(library.count),
});

export const reduce = command({
  name: 'reduce',
  summary: "make vectors from a space's counts; settings not given stay as they were",
  options: schemas.reduce,
  arguments: ['space'],
  examples: ['reduce pt --dim 300', 'reduce pt --preset subword', 'reduce pt --align earlier.vec'],
  run: making(library.reduce),
});

export const merge = command({
  name: 'merge',
  summary: 'count the text of several spaces into one',
  options: schemas.merge,
  arguments: ['spaces'],
  examples: ['merge wikipedia news -o pt', 'merge part-* -o web'],
  run: making(library.merge),
});

export const worker = command({
  name: 'worker',
  summary: 'take jobs from a cluster, until stopped',
  options: schemas.worker,
  arguments: ['folder'],
  examples: ['worker /mnt/shared --cluster redis://head:6379 --memory 16G'],
  async run(options, extras) {
    const result = await controlled(library.worker)(options);
    if (extras.json) await printResult(result, extras, String);
    console.error(`Stopped after ${counted(result.jobs, 'job')}.`);
  },
});
