import { writeContainer } from '../../io/container-file.ts';
import { defineJob } from '../../jobs/job.ts';
import { withHeap } from '../../jobs/thread-heap.ts';
import { type Batch, loadBatch } from '../batch.ts';
import { readVocabulary } from '../vocabulary.ts';
import { CANDIDATES_FORMAT, lengthAt, REACH, TAIL } from './candidates.ts';
import { KIND, readForms } from './forms.ts';

interface Args {
  batch: Batch;
  vocabulary: string;
  forms: string;
  foldDigits: boolean;
  findsPhrases: boolean;
  path: string;
}

function countInside(tokens: Uint32Array, kinds: Uint8Array, from: number, to: number): Uint32Array {
  const inside = new Uint32Array(kinds.length);
  for (let at = from; at < to; at++) if (kinds[tokens[at - 1]] !== KIND.other) inside[tokens[at]]++;
  return inside;
}

/** Notes the length of the candidate at each position, and returns each id's first place in the sorted list. */
function measure(tokens: Uint32Array, kinds: Uint8Array, from: number, lengths: Uint8Array): Uint32Array {
  const places = new Uint32Array(kinds.length + 1);
  for (let index = 0; index < lengths.length; index++) {
    lengths[index] = lengthAt(tokens, kinds, from + index);
    if (lengths[index] > 0) places[tokens[from + index] + 1] += TAIL;
  }
  for (let id = 1; id < places.length; id++) places[id] += places[id - 1];
  return places;
}

function sortTails(tokens: Uint32Array, lengths: Uint8Array, places: Uint32Array, tails: Uint32Array): void {
  for (let at = 0; at < lengths.length; at++) {
    if (lengths[at] === 0) continue;
    const place = places[tokens[at]];
    places[tokens[at]] += TAIL;
    for (let next = 1; next < lengths[at]; next++) tails[place + next - 1] = tokens[at + next];
  }
}

/** Writes how often each form of a batch stands inside a sentence, and the batch's candidates for phrases. */
export default defineJob('counts/terms/survey', ({ batch, foldDigits, findsPhrases, ...paths }: Args) =>
  withHeap(async (heap) => {
    const [vocabulary, forms] = [readVocabulary(paths.vocabulary), readForms(paths.forms)];
    const { tokens, from, to } = loadBatch(heap, batch, vocabulary, { window: REACH, foldDigits }, forms);
    const inside = countInside(tokens.view(), forms.kinds, from, to);
    const lengths = heap.reserve('u8', findsPhrases ? to - from : 0);
    const places = measure(tokens.view(), forms.kinds, from, lengths.view());
    const starts = new Float64Array(places).map((place) => place * Uint32Array.BYTES_PER_ELEMENT);
    const tails = heap.reserve('u32', places[places.length - 1]).view();
    tails.fill(vocabulary.frequencies.length + 1);
    sortTails(tokens.view().subarray(from), lengths.view(), places, tails);
    await writeContainer(paths.path, CANDIDATES_FORMAT, {}, { inside, starts, tails });
  }),
);
