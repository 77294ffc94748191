import { rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { sumOf } from '../base/arrays.ts';
import { HalvecError } from '../base/errors.ts';
import { countPairs } from '../counts/count-pairs.ts';
import { dedupe } from '../counts/dedupe/dedupe.ts';
import { checkStoreFiles, readAbbreviations, readColumnSums } from '../counts/store.ts';
import { needsCase } from '../counts/terms/terms.ts';
import { fileChecksum } from '../io/checksum.ts';
import { checkpoint, type StageContext } from '../jobs/stage.ts';
import { type Alignment, alignRows } from '../reduce/align.ts';
import { RECIPES } from '../reduce/recipes.ts';
import type { Reducer } from '../reduce/reduction.ts';
import type { TextSettings } from '../text/settings.ts';
import { VECTOR_FILE_NAME, withVectorFile, writeVectorFile } from '../vectors/file.ts';
import { withAnchors } from './anchors.ts';
import type { Anchors, Counts, Manifest, SpoolPart } from './manifest.ts';
import { type Part, segmentsOf } from './part.ts';
import type { Plan } from './plans.ts';
import { PRESETS, type SpacePreset, type SpaceSettings } from './settings.ts';
import { vectorRows } from './vector-rows.ts';

function textOf(
  [{ language, tokenized }]: SpoolPart[],
  { foldDigits, cased, phrases }: SpaceSettings,
): TextSettings {
  return { language, foldDigits, tokenized, cased, phrases };
}

/** Refuses a plan that needs the letter case of parts that lack it. */
export function checkCase(spool: SpoolPart[], { settings, phraseList }: Plan): void {
  if (!needsCase({ ...settings, list: phraseList }) || spool.every(({ keepsCase }) => keepsCase)) return;
  throw new HalvecError(
    `\`${settings.cased ? 'cased' : 'phrases'}\` needs the letter case, which earlier releases did not keep in a space. Its inputs must be read again: give them all to "halvec build".`,
  );
}

export async function countParts(
  parts: Part[],
  plan: Plan,
  folder: string,
  outer: StageContext,
): Promise<Counts> {
  const { settings, phraseList } = plan;
  const summaries = parts.map(({ summary }) => summary);
  checkCase(summaries, plan);
  const context = { ...outer, scratch: join(outer.scratch, 'work') };
  // Flushed, so that a power cut during the reduction does not cost the counts.
  const counts = await checkpoint({ scratch: outer.scratch }, 'counts', async () => {
    const spool = segmentsOf(parts);
    const likeness = { foldDigits: settings.foldDigits, cased: needsCase({ ...settings, list: phraseList }) };
    const segments = settings.dedupe ? await dedupe(spool, likeness, context) : spool;
    const words = await checkpoint(context, 'words', () => countPairs(segments, settings, folder, context));
    const tokens = sumOf(segments, (segment) => segment.tokens);
    if (!settings.phrases && !settings.cased) return { tokens, ...words };
    const { countTerms } = await import('../counts/terms/count-terms.ts');
    const wanted = { ...settings, ...textOf(summaries, settings), list: phraseList };
    return { tokens, ...(await countTerms(segments, words, wanted, context)) };
  });
  await rm(context.scratch, { recursive: true, force: true });
  return counts;
}

async function reducerOf(preset: SpacePreset): Promise<Reducer> {
  if (preset === 'paper') return (await import('../reduce/plain.ts')).reducePlainly;
  return (await import('../reduce/weighted.ts')).weightedReducer(RECIPES[preset]);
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
  const { preset, dim, seed, minCount } = settings;
  await checkStoreFiles(counts);
  if (!readColumnSums(counts.folder, counts.words).some((sum) => sum > 0)) {
    throw new HalvecError(
      'no two counted words share a paragraph, so there is nothing to learn from. Give running text, or lower `minCount`.',
    );
  }
  const reduce = await reducerOf(preset);
  const reduction = await reduce(counts, { dimensions: dim ?? PRESETS[preset].dimensions, seed }, context);
  const { dimensions } = reduction;
  if (dim !== undefined && dimensions < dim) {
    throw new HalvecError(
      `the vocabulary of ${counts.words} words fills only ${dimensions} dimensions, not ${dim}. Lower \`dim\` or \`minCount\`, or give more text.`,
    );
  }
  const path = join(context.scratch, VECTOR_FILE_NAME);
  const unaligned = anchors ? join(context.scratch, 'unaligned') : path;
  const contents = vectorRows(counts, reduction, minCount, context.scratch);
  const written = await writeVectorFile(unaligned, {
    ...contents,
    text: textOf(spool, settings),
    abbreviations: readAbbreviations(counts.folder),
    settings: { ...settings, dim: dimensions },
  });
  const alignment = anchors && (await writeAligned(unaligned, anchors, path));
  const leftOut = contents.frequencies.length - written || undefined;
  return {
    path,
    vectors: { checksum: await fileChecksum(path), counts: basename(counts.folder), leftOut, alignment },
  };
}
