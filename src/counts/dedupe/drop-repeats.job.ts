import { readContainer } from '../../io/container-file.ts';
import { defineJob } from '../../jobs/job.ts';
import { withHeap } from '../../jobs/thread-heap.ts';
import { IdSequences } from '../../kernels/id-sequences.ts';
import { LINE_BREAK } from '../../kernels/word-table.ts';
import { readSegment, unpackIds, writeSegment } from '../segment.ts';
import { REPEATS_FORMAT } from './formats.ts';

interface Args {
  segment: string;
  index: number;
  repeats: string[];
  path: string;
}

/** Copies a segment with its repeated lines emptied. */
export default defineJob('counts/dedupe/drop-repeats', ({ segment: source, index, repeats, path }: Args) =>
  withHeap((heap) => {
    const segment = readSegment(source);
    const isRepeat = new Uint8Array(segment.frequencies[LINE_BREAK] + 1);
    for (const list of repeats) {
      readContainer(list, REPEATS_FORMAT, (file) => {
        const [start, end] = file.array('starts', 'f64', index, index + 2);
        for (const line of file.array('lines', 'u32', start, end)) isRepeat[line] = 1;
      });
    }
    const block = unpackIds(heap, segment);
    const ids = block.view();
    let kept = 0;
    for (let at = 0, line = 0; at < ids.length; at++) {
      if (ids[at] === LINE_BREAK) line++;
      if (ids[at] !== LINE_BREAK && isRepeat[line]) segment.frequencies[ids[at]]--;
      else ids[kept++] = ids[at];
    }
    return writeSegment(path, { ...segment, ids: new IdSequences(heap).pack(block.slice(0, kept)) });
  }),
);
