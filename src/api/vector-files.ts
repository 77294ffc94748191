import { join } from 'node:path';
import { MANIFEST_NAME } from '../space/manifest.ts';
import { findWordFile } from '../vectors/formats/word-files.ts';
import type { VectorTable } from '../vectors/table.ts';
import { vectorFileOf } from './load-vectors.ts';

/** The files that some vectors consist of, which no output may replace. */
export function filesOfVectors(vectors: string | VectorTable, words?: string): string[] {
  const file = typeof vectors === 'string' ? vectorFileOf(vectors) : undefined;
  const wordFile = words ?? (file && /\.npy(?:\.\w+)?$/i.test(file) ? findWordFile(file) : undefined);
  const manifest = file && file !== vectors ? join(file, '..', MANIFEST_NAME) : undefined;
  return [file, manifest, wordFile].filter((path) => path !== undefined);
}
