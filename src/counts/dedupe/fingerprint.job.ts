import { writeContainer } from '../../io/container-file.ts';
import { defineJob } from '../../jobs/job.ts';
import { withHeap } from '../../jobs/thread-heap.ts';
import { scramble } from '../../kernels/random.ts';
import { LINE_BREAK } from '../../kernels/word-table.ts';
import { readSegment, type Segment, unpackIds } from '../segment.ts';
import { countedForms, wordStarts } from '../vocabulary.ts';
import { FINGERPRINTS_FORMAT } from './formats.ts';

interface Args {
  segment: string;
  startsParagraph: boolean;
  foldDigits: boolean;
  cased: boolean;
  path: string;
}

/** Two hashes for each id, from the word's bytes, so that they agree between segments. */
function wordHashes(words: Uint8Array, count: number): Uint32Array {
  const starts = wordStarts(words, count);
  const hashes = new Uint32Array(2 * (count + 1));
  for (let word = 0; word < count; word++) {
    let [low, high] = [1, 2];
    for (let at = starts[word]; at < starts[word + 1]; at++) {
      low = scramble(low ^ words[at]);
      high = scramble(high + low);
    }
    hashes[2 * word + 2] = low;
    hashes[2 * word + 3] = high;
  }
  return hashes;
}

/** A hash for each line that tells apart those with the same keys and other capitals. */
function spellingsOf(
  { forms, formIds, frequencies }: Segment,
  ids: Uint32Array,
  foldDigits: boolean,
): Uint32Array {
  const hashes = wordHashes(countedForms(forms, foldDigits), formIds.length);
  const byId = new Uint32Array(frequencies.length);
  for (const [form, id] of formIds.entries()) byId[id] = hashes[2 * form + 2];
  const spellings = new Uint32Array(frequencies[LINE_BREAK]);
  for (let index = 0, line = 0, hash = 1; index < ids.length; index++) {
    if (ids[index] === LINE_BREAK) {
      spellings[line++] = hash | 1;
      hash = 1;
    } else {
      hash = scramble(hash ^ byId[ids[index]]);
    }
  }
  return spellings;
}

/** Writes a fingerprint for each line, and returns how many there are. */
export default defineJob(
  'counts/dedupe/fingerprint',
  ({ segment: source, startsParagraph, foldDigits, cased, path }: Args) =>
    withHeap(async (heap) => {
      const segment = readSegment(source);
      const hashes = wordHashes(countedForms(segment.words, foldDigits), segment.frequencies.length - 1);
      const fingerprints = new Uint32Array(2 * segment.frequencies[LINE_BREAK]);
      const ids = unpackIds(heap, segment).view();
      for (let index = 0, at = 0, low = 0, high = 0; index < ids.length; index++) {
        if (ids[index] === LINE_BREAK) {
          fingerprints[at++] = low;
          fingerprints[at++] = high;
          low = high = 0;
        } else {
          low = scramble(low ^ hashes[2 * ids[index]]);
          high = scramble(high + low + hashes[2 * ids[index] + 1]);
        }
      }
      if (!startsParagraph) fingerprints.fill(0, 0, 2);
      const spellings = cased ? spellingsOf(segment, ids, foldDigits) : new Uint32Array();
      await writeContainer(path, FINGERPRINTS_FORMAT, {}, { fingerprints, spellings });
      return fingerprints.length / 2;
    }),
);
