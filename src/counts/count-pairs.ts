import { HalvecError } from '../base/errors.ts';
import { numberedPath } from '../io/numbered-path.ts';
import { checkpoint, type StageContext } from '../jobs/stage.ts';
import { gatherVocabulary } from './gather-vocabulary.ts';
import { findAbbreviations } from './periods.ts';
import { sumTallies } from './run.ts';
import type { SegmentInfo } from './segment.ts';
import { CountSteps } from './steps.ts';
import { type CountStore, checksumsIn, vocabularyPath, writeTotals } from './store.ts';
import tally from './tally.job.ts';
import { readVocabulary, writeVocabulary } from './vocabulary.ts';

export interface CountSettings {
  window: number;
  minCount: number;
  foldDigits: boolean;
}

/** Its id, and its position in the list by word. */
const BYTES_A_TOKEN = 8;

async function listWords(
  spool: SegmentInfo[],
  settings: CountSettings,
  folder: string,
  context: StageContext,
) {
  const vocabulary = await gatherVocabulary(spool, settings, context);
  if (vocabulary.frequencies.length === 0) {
    throw new HalvecError(
      `no word occurs ${settings.minCount} times or more. Give more text, or lower \`minCount\`.`,
    );
  }
  await writeVocabulary(vocabularyPath(folder), vocabulary);
  return { words: vocabulary.frequencies.length, bytes: vocabulary.words.length };
}

/** Counts a spool into a store in `folder`: batches of text into runs, then ranges of rows into LevelDB. */
export async function countPairs(
  spool: SegmentInfo[],
  settings: CountSettings,
  folder: string,
  context: StageContext,
): Promise<CountStore> {
  const { window, foldDigits } = settings;
  const vocabulary = vocabularyPath(folder);
  const size = await checkpoint(context, 'vocabulary', () => listWords(spool, settings, folder, context));
  const { words } = size;
  const steps = new CountSteps(context, size);
  const runs = await steps.eachBatch(
    'counting',
    spool,
    { reach: window, bytesAToken: BYTES_A_TOKEN },
    (runner, batch, path) => runner.run(tally, { batch, vocabulary, window, foldDigits, path }),
  );
  const sums = await steps.store('storing', runs, { start: 0, end: words }, (index) =>
    numberedPath(folder, index),
  );
  await writeTotals(
    folder,
    sums.map(({ totals }) => totals),
    findAbbreviations(readVocabulary(vocabulary), sumTallies(runs, 'periods', 2 * words)),
  );
  return {
    folder,
    words,
    checksums: await checksumsIn(folder),
    partitions: sums.map(({ partition }) => partition),
  };
}
