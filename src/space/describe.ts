import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readContainer } from '../io/container-file.ts';
import { addTally, emptyTally, type InputSummary, type Tally } from '../sources/summary.ts';
import { VECTOR_FILE_NAME } from '../vectors/file.ts';
import { VECTOR_FORMAT, type VectorMeta } from '../vectors/layout.ts';
import { readManifest } from './manifest.ts';
import type { SpaceSettings } from './settings.ts';

export interface SpaceInfo extends Tally {
  kind: 'space';
  /** Fewer than `tokens` when repeated paragraphs were dropped. */
  countedTokens?: number;
  /** Absent until the space is counted. */
  words?: number;
  /** Absent until the space is reduced. */
  dimensions?: number;
  language?: string;
  settings?: SpaceSettings & { tokenized: boolean };
  inputs: InputSummary[];
}

export async function describeSpace(space: string): Promise<SpaceInfo> {
  const { settings, spool, counts } = await readManifest(space);
  const total = emptyTally();
  for (const input of spool?.inputs ?? []) addTally(total, input);
  const vectors = join(space, VECTOR_FILE_NAME);
  return {
    kind: 'space',
    ...total,
    countedTokens: counts?.tokens,
    words: counts?.words,
    dimensions: existsSync(vectors)
      ? readContainer<VectorMeta, number>(vectors, VECTOR_FORMAT, (file) => file.header.meta.dimensions)
      : undefined,
    language: spool?.language,
    settings: settings && spool && { ...settings, tokenized: spool.tokenized },
    inputs: spool?.inputs ?? [],
  };
}
