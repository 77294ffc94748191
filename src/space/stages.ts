import { rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { sumOf } from '../base/arrays.ts';
import { HalvecError } from '../base/errors.ts';
import { countPairs } from '../counts/count-pairs.ts';
import { dedupe } from '../counts/dedupe/dedupe.ts';
import { checkStoreFiles, readAbbreviations, readColumnSums, vocabularyPath } from '../counts/store.ts';
import { packWords, readVocabulary } from '../counts/vocabulary.ts';
import { fileChecksum } from '../io/checksum.ts';
import { checkpoint, type StageContext } from '../jobs/stage.ts';
import { type Alignment, alignRows } from '../reduce/align.ts';
import { RECIPES } from '../reduce/recipes.ts';
import type { Reducer } from '../reduce/reduction.ts';
import { VECTOR_FILE_NAME, withVectorFile, writeVectorFile } from '../vectors/file.ts';
import { withAnchors } from './anchors.ts';
import type { Anchors, Counts, Manifest } from './manifest.ts';
import { type Part, segmentsOf } from './part.ts';
import { PRESETS, type SpacePreset, type SpaceSettings } from './settings.ts';

export async function countParts(
  parts: Part[],
  settings: SpaceSettings,
  folder: string,
  outer: StageContext,
): Promise<Counts> {
  const context = { ...outer, scratch: join(outer.scratch, 'work') };
  const counts = await checkpoint(outer, 'counts', async () => {
    const spool = segmentsOf(parts);
    const segments = settings.dedupe ? await dedupe(spool, settings.foldDigits, context) : spool;
    const store = await countPairs(segments, settings, folder, context);
    return { tokens: sumOf(segments, ({ tokens }) => tokens), ...store };
  });
  await rm(context.scratch, { recursive: true, force: true });
  return counts;
}

async function reducerOf(preset: SpacePreset): Promise<Reducer> {
  if (preset === 'paper') return (await import('../reduce/plain.ts')).reducePlainly;
  return (await import('../reduce/weighted.ts')).weightedReducer(RECIPES[preset]);
}

/** The vocabulary and the extra words, as a vector file takes them. */
function vectorLabels(folder: string, extraWords: string[]) {
  const vocabulary = readVocabulary(vocabularyPath(folder));
  const frequencies = new Float64Array(vocabulary.frequencies.length + extraWords.length);
  frequencies.set(vocabulary.frequencies);
  const spaced = Buffer.concat([vocabulary.words, ...extraWords.map((word) => Buffer.from(`${word} `))]);
  return { words: packWords(spaced, frequencies.length), frequencies };
}

function writeAligned(source: string, anchors: Anchors, path: string): Promise<Alignment> {
  return withVectorFile(source, (table) =>
    withAnchors(anchors, async (other) => {
      const { alignment, rows } = alignRows(table, other);
      await writeVectorFile(path, { ...table, rows });
      return alignment;
    }),
  );
}

/** Reduces the counts to a vector file in the scratch folder. */
export async function reduceCounts(
  { settings, spool, counts, anchors }: Manifest & { settings: SpaceSettings; counts: Counts },
  context: StageContext,
): Promise<{ path: string; vectors: Manifest['vectors'] }> {
  const { preset, dim, seed, foldDigits } = settings;
  const [{ language, tokenized }] = spool;
  await checkStoreFiles(counts);
  if (!readColumnSums(counts.folder, counts.words).some((sum) => sum > 0)) {
    throw new HalvecError(
      'no two counted words share a paragraph, so there is nothing to learn from. Give running text, or lower `minCount`.',
    );
  }
  const reduce = await reducerOf(preset);
  const { dimensions, extraWords, readRows } = await reduce(
    counts,
    { dimensions: dim ?? PRESETS[preset].dimensions, seed },
    context,
  );
  if (dim !== undefined && dimensions < dim) {
    throw new HalvecError(
      `the vocabulary of ${counts.words} words fills only ${dimensions} dimensions, not ${dim}. Lower \`dim\` or \`minCount\`, or give more text.`,
    );
  }
  const path = join(context.scratch, VECTOR_FILE_NAME);
  const unaligned = anchors ? join(context.scratch, 'unaligned') : path;
  const written = await writeVectorFile(unaligned, {
    ...vectorLabels(counts.folder, extraWords),
    dimensions,
    rows: readRows(),
    text: { language, foldDigits, tokenized },
    abbreviations: readAbbreviations(counts.folder),
    settings: { ...settings, dim: dimensions },
  });
  const alignment = anchors && (await writeAligned(unaligned, anchors, path));
  const leftOut = counts.words + extraWords.length - written || undefined;
  return {
    path,
    vectors: { checksum: await fileChecksum(path), counts: basename(counts.folder), leftOut, alignment },
  };
}
