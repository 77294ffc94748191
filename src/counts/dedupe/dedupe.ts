import { join } from 'node:path';
import { sumOf } from '../../base/arrays.ts';
import { numberedPath } from '../../io/numbered-path.ts';
import { checkpoint, runAll, type StageContext } from '../../jobs/stage.ts';
import type { SegmentInfo } from '../segment.ts';
import dropRepeats from './drop-repeats.job.ts';
import findRepeats from './find-repeats.job.ts';
import fingerprint from './fingerprint.job.ts';

/** Eight bytes of fingerprint, in a table at most half full. */
const BYTES_A_LINE = 16;
/** Shards are not quite equal in size. */
const SPARE_SLOTS = 1024;

/** A scratch copy of the spool that keeps only the first of paragraphs with the same keys. */
export function dedupe(
  spool: SegmentInfo[],
  foldDigits: boolean,
  context: StageContext,
): Promise<SegmentInfo[]> {
  const pathsIn = (name: string, length: number): string[] =>
    Array.from({ length }, (_, index) => numberedPath(join(context.scratch, name), index));
  const tokensOf = ({ tokens }: SegmentInfo): number => tokens;
  return context.withRunner(async (runner, memory) => {
    const step = (stage: string, unit: string) => ({ context, runner, stage, unit });
    const files = pathsIn('fingerprints', spool.length);
    const lineCounts = await runAll(step('hashing lines', 'tokens'), spool, tokensOf, ({ path }, index) => {
      const startsParagraph = spool[index - 1]?.endsParagraph ?? true;
      return runner.run(fingerprint, { segment: path, startsParagraph, foldDigits, path: files[index] });
    });
    const lines = sumOf(lineCounts, (count) => count);
    const shards = await checkpoint(context, 'shards', async () =>
      Math.max(runner.threads, Math.ceil((lines * BYTES_A_LINE) / memory)),
    );
    const slots = 2 * Math.ceil(lines / shards) + SPARE_SLOTS;
    const repeats = pathsIn('repeats', shards);
    await runAll(
      step('comparing', 'shards'),
      repeats,
      () => 1,
      (path, shard) => runner.run(findRepeats, { files, shard, shards, slots, path }),
    );
    const copies = pathsIn('deduped', spool.length);
    return runAll(step('dropping repeats', 'tokens'), spool, tokensOf, ({ path }, index) =>
      runner.run(dropRepeats, { segment: path, index, repeats, path: copies[index] }),
    );
  });
}
