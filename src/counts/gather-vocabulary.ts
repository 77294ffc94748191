import { HalvecError } from '../base/errors.ts';
import { startStage } from '../base/progress.ts';
import type { StageContext } from '../jobs/stage.ts';
import type { Shard } from '../kernels/word-table.ts';
import sumFrequencies from './frequencies.job.ts';
import type { SegmentInfo } from './segment.ts';
import { rankWords, type Vocabulary } from './vocabulary.ts';

const MAX_SHARDS = 2 ** 12;

/** The words that reach `minCount`. Distinct words that outgrow the memory are split by hash, and done in parts. */
export function gatherVocabulary(
  spool: SegmentInfo[],
  { minCount, foldDigits }: { minCount: number; foldDigits: boolean },
  context: StageContext,
  of: 'words' | 'forms' = 'words',
): Promise<Vocabulary> {
  const segments = spool.map(({ path }) => path);
  const advance = startStage(context, `listing ${of}`, 'shards', MAX_SHARDS);
  return context.withRunner(async (runner, memory) => {
    async function gather(shard: Shard): Promise<Vocabulary[]> {
      // Every shard reads all dictionaries, so more than a few gain nothing.
      const isSmallEnough = 2 * shard.count > Math.min(runner.threads, 8);
      const list =
        isSmallEnough &&
        (await runner.run(sumFrequencies, { of, segments, shard, foldDigits, minCount, memory }));
      if (list) {
        advance(MAX_SHARDS / shard.count);
        return [list];
      }
      if (shard.count === MAX_SHARDS)
        throw new HalvecError('the text has too many distinct words. Give more `memory`.');
      const halves = [shard.index, shard.index + shard.count].map((index) =>
        gather({ index, count: 2 * shard.count }),
      );
      return (await Promise.all(halves)).flat();
    }
    return rankWords(await gather({ index: 0, count: 1 }));
  });
}
