import { join } from 'node:path';
import { sumOf } from '../base/arrays.ts';
import { HalvecError } from '../base/errors.ts';
import { readContainer } from '../io/container-file.ts';
import { numberedPath } from '../io/numbered-path.ts';
import type { Runner } from '../jobs/job.ts';
import { shareOut } from '../jobs/ranges.ts';
import { MEGABYTE } from '../jobs/resources.ts';
import { checkpoint, runAll, type StageContext } from '../jobs/stage.ts';
import { batchOf } from './batch.ts';
import { gatherVocabulary } from './gather-vocabulary.ts';
import { findAbbreviations } from './periods.ts';
import { RUN_FORMAT } from './run.ts';
import type { SegmentInfo } from './segment.ts';
import { type CountStore, checksumsIn, vocabularyPath, writeTotals } from './store.ts';
import sumRuns from './sum-runs.job.ts';
import tally from './tally.job.ts';
import { readVocabulary, writeVocabulary } from './vocabulary.ts';

export interface CountSettings {
  window: number;
  minCount: number;
  foldDigits: boolean;
}

/** A word's place in the hash table, the accumulator and the indexes of a job. */
const BYTES_A_WORD = 96;
/** Its id, and its position in the list by word. */
const BYTES_A_TOKEN = 8;
/** A row's key costs LevelDB about as much time as this many bytes of its value. */
const BYTES_A_KEY = 128;
export const MIN_BATCH_BYTES = 16 * MEGABYTE;
/** Larger batches gain little speed, and an interruption would lose more work. */
const MAX_BATCH_BYTES = 256 * MEGABYTE;
/** LevelDB maps its files, so a reader's memory grows to the size of a partition. */
const MAX_PARTITION_BYTES = 32 * MEGABYTE;

interface Counting {
  context: StageContext;
  runner: Runner;
  /** What a job has left beside the vocabulary. */
  memory: number;
  folder: string;
  words: number;
}

function writeRuns(
  spool: SegmentInfo[],
  { window, foldDigits }: CountSettings,
  counting: Counting,
): Promise<string[]> {
  const { context, runner, memory, folder } = counting;
  const costs = spool.map(({ length }) => length * BYTES_A_TOKEN);
  return runAll(
    { context, runner, stage: 'counting', unit: 'tokens' },
    shareOut(costs, Math.min(memory, MAX_BATCH_BYTES), runner.threads).map(({ start, end }) =>
      batchOf(spool, start, end, window),
    ),
    ({ own }) => sumOf(own, ({ tokens }) => tokens),
    async (batch, index) => {
      const path = numberedPath(join(context.scratch, 'runs'), index);
      await runner.run(tally, { batch, vocabulary: vocabularyPath(folder), window, foldDigits, path });
      return path;
    },
  );
}

/** What summing each row takes: its bytes in every run, its entry in every index, and its key. */
function rowCosts(runs: string[], words: number): Float64Array {
  const costs = new Float64Array(words).fill(BYTES_A_KEY);
  const starts = new Float64Array(words + 1);
  for (const run of runs) {
    readContainer(run, RUN_FORMAT, (file) => file.readInto('starts', starts));
    for (let word = 0; word < words; word++)
      costs[word] += starts[word + 1] - starts[word] + starts.BYTES_PER_ELEMENT;
  }
  return costs;
}

function sumPeriods(runs: string[], words: number): Float64Array {
  const sums = new Float64Array(2 * words);
  const counts = new Uint32Array(2 * words);
  for (const run of runs) {
    readContainer(run, RUN_FORMAT, (file) => file.readInto('periods', counts));
    for (let at = 0; at < sums.length; at++) sums[at] += counts[at];
  }
  return sums;
}

async function writeStore(
  runs: string[],
  { context, runner, memory, folder, words }: Counting,
): Promise<CountStore> {
  const costs = rowCosts(runs, words);
  const sums = await runAll(
    { context, runner, stage: 'storing', unit: 'bytes' },
    shareOut(costs, Math.min(memory / 2, MAX_PARTITION_BYTES), runner.threads),
    ({ start, end }) => costs.subarray(start, end).reduce((sum, cost) => sum + cost),
    (range, index) => runner.run(sumRuns, { ...range, runs, words, path: numberedPath(folder, index) }),
  );
  await writeTotals(
    folder,
    sums.map(({ totals }) => totals),
    findAbbreviations(readVocabulary(vocabularyPath(folder)), sumPeriods(runs, words)),
  );
  return {
    folder,
    words,
    checksums: await checksumsIn(folder),
    partitions: sums.map(({ partition }) => partition),
  };
}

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
  const { words, bytes } = await checkpoint(context, 'vocabulary', () =>
    listWords(spool, settings, folder, context),
  );
  const vocabularyBytes = words * BYTES_A_WORD + 2 * bytes;
  const need = {
    bytes: vocabularyBytes + MIN_BATCH_BYTES,
    cause: `${words} words`,
    remedy: 'raise `minCount`',
  };
  // Threads for each step, so that the memory of a batch is given back before LevelDB needs its own.
  const step = <Result>(work: (counting: Counting) => Promise<Result>): Promise<Result> =>
    context.withRunner(
      (runner, memory) => work({ context, runner, memory: memory - vocabularyBytes, folder, words }),
      need,
    );
  const runs = await step((counting) => writeRuns(spool, settings, counting));
  return step((counting) => writeStore(runs, counting));
}
