import { join } from 'node:path';
import { sumOf } from '../../base/arrays.ts';
import { numberedPath } from '../../io/numbered-path.ts';
import { checkpoint, runAll, type StageContext } from '../../jobs/stage.ts';
import type { SegmentInfo } from '../segment.ts';
import dropRepeats from './drop-repeats.job.ts';
import findRepeats from './find-repeats.job.ts';
import fingerprint from './fingerprint.job.ts';

/** Eight bytes of fingerprint and perhaps four of spelling, in a table at most half full. */
const BYTES_A_LINE = { plain: 16, cased: 24 };
/** Shards are not quite equal in size. */
const SPARE_SLOTS = 1024;

interface Likeness {
  foldDigits: boolean;
  /** Letter case will be counted, so it matters which copy stays. */
  cased?: boolean;
}

/** A scratch copy of the spool with one of each set of paragraphs that have the same keys. */
export function dedupe(
  spool: SegmentInfo[],
  { foldDigits, cased = false }: Likeness,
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
      return runner.run(fingerprint, {
        segment: path,
        startsParagraph,
        foldDigits,
        cased,
        path: files[index],
      });
    });
    const lines = sumOf(lineCounts, (count) => count);
    const shards = await checkpoint(context, 'shards', async () =>
      Math.max(runner.threads, Math.ceil((lines * BYTES_A_LINE[cased ? 'cased' : 'plain']) / memory)),
    );
    const slots = 2 * Math.ceil(lines / shards) + SPARE_SLOTS;
    const repeats = pathsIn('repeats', shards);
    await runAll(
      step('comparing', 'shards'),
      repeats,
      () => 1,
      (path, shard) => runner.run(findRepeats, { files, shard, shards, slots, cased, path }),
    );
    const copies = pathsIn('deduped', spool.length);
    const kept = await runAll(step('dropping repeats', 'tokens'), spool, tokensOf, ({ path }, index) =>
      runner.run(dropRepeats, { segment: path, index, repeats, path: copies[index] }),
    );
    // A paragraph also ends where its sequel is in another shard of the input, which the ids do not show.
    return kept.map((segment, index) => ({ ...segment, endsParagraph: spool[index].endsParagraph }));
  });
}
