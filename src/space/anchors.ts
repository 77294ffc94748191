// A space that was aligned keeps the first rows of the other table, so that it stays aligned when it grows.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { checkFile, fileChecksum } from '../io/checksum.ts';
import { VECTOR_FILE_NAME, withVectorFile, writeVectorFile } from '../vectors/file.ts';
import type { VectorTable } from '../vectors/table.ts';
import type { Anchors } from './manifest.ts';

export const ANCHORS = 'anchors';
export const ANCHOR_WORDS = 30_000;
const ROWS_A_READ = 1024;

const fileIn = (folder: string): string => join(folder, VECTOR_FILE_NAME);

export async function saveAnchors(space: string, table: VectorTable): Promise<Anchors> {
  const { dimensions } = table;
  const count = Math.min(ANCHOR_WORDS, table.size);
  function* rows(): Generator<Float32Array> {
    for (let start = 0; start < count; start += ROWS_A_READ)
      yield table.readRows(start, Math.min(count, start + ROWS_A_READ));
  }
  const folder = join(space, ANCHORS, randomUUID());
  await writeVectorFile(fileIn(folder), {
    words: table.words.select([...Array(count).keys()]),
    dimensions,
    rows: rows(),
  });
  return { folder, checksum: await fileChecksum(fileIn(folder)) };
}

export const checkAnchors = ({ folder, checksum }: Anchors): Promise<void> =>
  checkFile(fileIn(folder), checksum, 'Run "halvec reduce" on the space with `align` again.');

export async function withAnchors<Result>(
  anchors: Anchors,
  use: (table: VectorTable) => Promise<Result>,
): Promise<Result> {
  await checkAnchors(anchors);
  return withVectorFile(fileIn(anchors.folder), use);
}
