import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { readHeader } from '../io/container-file.ts';
import type { Alignment } from '../reduce/align.ts';
import { addTally, emptyTally, type InputSummary, type Tally } from '../sources/summary.ts';
import { VECTOR_FILE_NAME } from '../vectors/file.ts';
import { VECTOR_FORMAT, type VectorMeta } from '../vectors/layout.ts';
import type { Manifest, SpoolPart } from './manifest.ts';
import type { SpaceSettings } from './settings.ts';

export interface SpaceInfo extends Tally {
  kind: 'space';
  /** Fewer than `tokens` when repeated paragraphs were dropped. */
  countedTokens?: number;
  /** Absent until the space is counted. */
  words?: number;
  /** Beside the words. */
  phrases?: number;
  /** How many of a list are too rare, or not of two to four words. */
  phrasesWithoutVector?: number;
  /** The forms with capitals that have rows of their own. */
  casedForms?: number;
  /** How many words have no vector, because they never stand near a word that serves as a context. */
  wordsWithoutVector?: number;
  /** Absent until the space is reduced. */
  dimensions?: number;
  /** How well the vectors fit those that they were aligned with. */
  alignment?: Alignment;
  /** The vectors were made from earlier counts, and `reduce` would renew them. */
  outdated?: true;
  /** The shards, such as `3/8`, that a sharded input still lacks. */
  missingShards?: string[];
  language?: string;
  settings?: SpaceSettings & { tokenized: boolean };
  inputs: InputSummary[];
}

/** The shards of one input are summed into one line. */
function inputsOf(spool: SpoolPart[]): InputSummary[] {
  const lines = new Map<string, InputSummary>();
  for (const { folder, shard, inputs } of spool) {
    for (const [index, summary] of inputs.entries()) {
      const key = `${shard?.series ?? folder} ${index}`;
      const line = lines.get(key) ?? { input: summary.input, ...emptyTally() };
      addTally(line, summary);
      lines.set(key, line);
    }
  }
  return [...lines.values()];
}

export function missingShardsOf(spool: SpoolPart[]): string[] {
  const shards = spool.flatMap(({ shard }) => shard ?? []);
  const present = new Set(shards.map(({ series, index }) => `${series} ${index}`));
  return [...new Map(shards.map(({ series, count }) => [series, count]))].flatMap(([series, count]) =>
    Array.from({ length: count }, (_, index) => index + 1)
      .filter((index) => !present.has(`${series} ${index}`))
      .map((index) => `${index}/${count}`),
  );
}

export function describeSpace(
  space: string,
  { settings, spool, counts, phraseList, vectors }: Manifest,
): SpaceInfo {
  const inputs = inputsOf(spool);
  const total = emptyTally();
  for (const input of inputs) addTally(total, input);
  const vectorFile = join(space, VECTOR_FILE_NAME);
  const dimensions = existsSync(vectorFile)
    ? readHeader<VectorMeta>(vectorFile, VECTOR_FORMAT).meta.dimensions
    : undefined;
  const missingShards = missingShardsOf(spool);
  const isCurrent = vectors?.counts === basename(counts?.folder ?? '');
  return {
    kind: 'space',
    ...total,
    countedTokens: counts?.tokens,
    words: counts?.words,
    phrases: counts?.terms?.phrases,
    phrasesWithoutVector:
      (counts && phraseList && phraseList.length - (counts.terms?.phrases ?? 0)) || undefined,
    casedForms: counts?.terms?.forms,
    wordsWithoutVector: isCurrent ? vectors?.leftOut : undefined,
    dimensions,
    alignment: vectors?.alignment,
    outdated: dimensions && !isCurrent ? true : undefined,
    missingShards: missingShards.length > 0 ? missingShards : undefined,
    language: spool[0]?.language,
    settings: settings && { ...settings, tokenized: spool[0].tokenized },
    inputs,
  };
}
