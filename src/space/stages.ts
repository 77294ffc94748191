// The order of the stages, and which of them a space has done already.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { countPairs } from '../counts/count-pairs.ts';
import { dedupe } from '../counts/dedupe/dedupe.ts';
import { readColumnSums, vocabularyPath } from '../counts/store.ts';
import { readVocabulary, wordStarts } from '../counts/vocabulary.ts';
import { HalvecError, inputError } from '../io/errors.ts';
import { sumOf } from '../jobs/ranges.ts';
import type { StageContext } from '../jobs/stage.ts';
import { VECTOR_FILE_NAME, writeVectorFile } from '../vectors/file.ts';
import type { Manifest } from './manifest.ts';
import { giveSameCounts, PRESETS, type SpaceSettings } from './settings.ts';
import type { Source } from './spooling.ts';
import type { SpaceWriter } from './writer.ts';

export type CountedSpace = Required<Manifest>;

/** Makes the counts that `settings` ask for, from `source` if there is one, and else from the space's spool. */
export async function ensureCounts(
  writer: SpaceWriter,
  source: Source | undefined,
  settings: SpaceSettings,
  context: StageContext,
): Promise<CountedSpace> {
  const { earlier } = writer;
  const isSameInput = !source || (source.fingerprint && source.fingerprint === earlier.spool?.fingerprint);
  let spool = isSameInput ? earlier.spool : undefined;
  const hasCounts = earlier.counts && existsSync(earlier.counts.folder);
  if (
    spool &&
    earlier.counts &&
    hasCounts &&
    earlier.settings &&
    giveSameCounts(earlier.settings, settings)
  ) {
    return { settings, spool, counts: earlier.counts };
  }
  // A space with nothing to lose keeps each stage as it ends, so that a later failure wastes no work.
  const keep = (manifest: Manifest): Promise<void> | undefined =>
    earlier.counts ? undefined : writer.commit(manifest);
  if (!spool?.segments.every(({ path }) => existsSync(path))) {
    if (!source) {
      throw inputError(
        writer.path,
        undefined,
        'these settings need a new count, and the spool is missing. Give the input again to "halvec build".',
      );
    }
    spool = await source.spoolInto(writer.newFolder('spool'), context);
    await keep({ settings, spool });
  }
  const segments = settings.dedupe
    ? await dedupe(spool.segments, settings.foldDigits, context)
    : spool.segments;
  const store = await countPairs(segments, settings, writer.newFolder('counts'), context);
  const counted = { settings, spool, counts: { tokens: sumOf(segments, ({ tokens }) => tokens), ...store } };
  await keep(counted);
  return counted;
}

/** The vocabulary and the extra words, as a vector file takes them. */
function vectorLabels(folder: string, extraWords: string[]) {
  const vocabulary = readVocabulary(vocabularyPath(folder));
  const frequencies = new Float64Array(vocabulary.frequencies.length + extraWords.length);
  frequencies.set(vocabulary.frequencies);
  const spaced = Buffer.concat([vocabulary.words, ...extraWords.map((word) => Buffer.from(`${word} `))]);
  const offsets = wordStarts(spaced, frequencies.length).map((start, word) => start - word);
  let length = 0;
  for (let at = 0; at < spaced.length; at++) if (spaced[at] !== 0x20) spaced[length++] = spaced[at];
  return { words: { bytes: spaced.subarray(0, length), offsets }, frequencies };
}

/** Reduces the counts to a vector file in the scratch folder, and returns its path. */
export async function writeVectors(
  { settings, spool, counts }: CountedSpace,
  context: StageContext,
): Promise<string> {
  const { preset, dim, seed, foldDigits } = settings;
  if (!readColumnSums(counts.folder, counts.words).some((sum) => sum > 0)) {
    throw new HalvecError(
      'no two counted words share a paragraph, so there is nothing to learn from. Give running text, or lower --min-count.',
    );
  }
  const reducer =
    preset === 'paper'
      ? (await import('../reduce/plain.ts')).reducePlainly
      : (await import('../reduce/weighted.ts')).reduceWeighted;
  const { dimensions, extraWords, rows } = await reducer(
    counts,
    { dimensions: dim ?? PRESETS[preset].dimensions, seed },
    context,
  );
  if (dim !== undefined && dimensions < dim) {
    throw new HalvecError(
      `the vocabulary of ${counts.words} words fills only ${dimensions} dimensions, not ${dim}. Lower --dim or --min-count, or give more text.`,
    );
  }
  const path = join(context.scratch, VECTOR_FILE_NAME);
  const text = { language: spool.language, foldDigits, tokenized: spool.tokenized };
  await writeVectorFile(path, {
    ...vectorLabels(counts.folder, extraWords),
    dimensions,
    rows,
    text,
    settings: { ...settings, dim: dimensions },
  });
  return path;
}
