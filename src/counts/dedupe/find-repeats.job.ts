import { readContainer, writeContainer } from '../../io/container-file.ts';
import { defineJob } from '../../jobs/job.ts';
import { withHeap } from '../../jobs/thread-heap.ts';
import { FINGERPRINTS_FORMAT, REPEATS_FORMAT } from './formats.ts';

interface Args {
  files: string[];
  shard: number;
  shards: number;
  /** Well above the number of distinct fingerprints in the shard. */
  slots: number;
  path: string;
}

/** Lists the lines whose fingerprint falls in one shard and has been seen before. */
export default defineJob('counts/dedupe/find-repeats', ({ files, shard, shards, slots, path }: Args) =>
  withHeap(async (heap) => {
    const seen = heap.zeros('u32', 2 * slots).view();
    function isRepeat(low: number, high: number): boolean {
      let at = 2 * (high % slots);
      for (; seen[at] || seen[at + 1]; at = (at + 2) % seen.length) {
        if (seen[at] === low && seen[at + 1] === high) return true;
      }
      seen[at] = low;
      seen[at + 1] = high;
      return false;
    }
    const starts = new Float64Array(files.length + 1);
    function* repeats(): Generator<Uint32Array> {
      for (const [index, file] of files.entries()) {
        const pairs = readContainer(file, FINGERPRINTS_FORMAT, (opened) =>
          opened.array('fingerprints', 'u32'),
        );
        const lines: number[] = [];
        for (let at = 0; at < pairs.length; at += 2) {
          if (pairs[at] % shards === shard && isRepeat(pairs[at], pairs[at + 1])) lines.push(at / 2);
        }
        starts[index + 1] = starts[index] + lines.length;
        yield Uint32Array.from(lines);
      }
    }
    await writeContainer(path, REPEATS_FORMAT, {}, { lines: { type: 'u32', parts: repeats() }, starts });
  }),
);
