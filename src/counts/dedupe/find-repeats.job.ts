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
  cased: boolean;
  path: string;
}

const readHashes = (file: string) =>
  readContainer(file, FINGERPRINTS_FORMAT, (opened) => ({
    pairs: opened.array('fingerprints', 'u32'),
    spellings: opened.array('spellings', 'u32'),
  }));

/**
 * Lists the lines of one shard of the fingerprints that are repeats. Of copies that differ in case, that with the least
 * hash of its spelling stays, since the first would depend on the order of the inputs.
 */
export default defineJob('counts/dedupe/find-repeats', ({ files, shard, shards, slots, cased, path }: Args) =>
  withHeap(async (heap) => {
    const table = heap.zeros('u32', (cased ? 3 : 2) * slots).view();
    const seen = table.subarray(0, 2 * slots);
    /** By slot: the spelling to keep, and 0 once it has been met. */
    const wanted = table.subarray(2 * slots);
    let isNew = false;
    /** Finds or enters a fingerprint, and leaves in `isNew` which it did. */
    function slotOf(low: number, high: number): number {
      let at = 2 * (high % slots);
      while ((seen[at] || seen[at + 1]) && (seen[at] !== low || seen[at + 1] !== high))
        at = (at + 2) % seen.length;
      isNew = !(seen[at] || seen[at + 1]);
      seen[at] = low;
      seen[at + 1] = high;
      return at / 2;
    }
    function eachLine(file: string, visit: (line: number, slot: number, spelling: number) => void): void {
      const { pairs, spellings } = readHashes(file);
      for (let line = 0; 2 * line < pairs.length; line++) {
        const low = pairs[2 * line];
        const high = pairs[2 * line + 1];
        if ((low || high) && low % shards === shard)
          visit(line, slotOf(low, high), cased ? spellings[line] : 0);
      }
    }
    for (const file of cased ? files : []) {
      eachLine(file, (_, slot, spelling) => {
        if (isNew || spelling < wanted[slot]) wanted[slot] = spelling;
      });
    }
    const starts = new Float64Array(files.length + 1);
    function* repeats(): Generator<Uint32Array> {
      for (const [index, file] of files.entries()) {
        const lines: number[] = [];
        eachLine(file, (line, slot, spelling) => {
          if (cased ? spelling !== wanted[slot] : !isNew) lines.push(line);
          else if (cased) wanted[slot] = 0;
        });
        starts[index + 1] = starts[index] + lines.length;
        yield Uint32Array.from(lines);
      }
    }
    await writeContainer(path, REPEATS_FORMAT, {}, { lines: { type: 'u32', parts: repeats() }, starts });
  }),
);
