import { defineJob } from '../../jobs/job.ts';
import { withHeap } from '../../jobs/thread-heap.ts';
import { RowAccumulator } from '../../kernels/count-rows.ts';
import { type Batch, loadBatch } from '../batch.ts';
import { writeRun } from '../run.ts';
import { readVocabulary } from '../vocabulary.ts';
import { LONGEST_PHRASE } from './candidates.ts';
import { readForms } from './forms.ts';
import { SequenceTable } from './sequence-table.ts';
import { NO_ROW, readTermIds, type TermIds } from './term-ids.ts';

interface Args {
  batch: Batch;
  vocabulary: string;
  forms: string;
  terms: string;
  window: number;
  foldDigits: boolean;
  path: string;
}

/** Lists the terms' occurrences as pairs of a row and a position. */
class Occurrences {
  length = 0;
  readonly frequencies: Uint32Array;

  constructor(
    private readonly pairs: Uint32Array,
    private readonly terms: TermIds,
  ) {
    this.frequencies = new Uint32Array(terms.lengths.length);
  }

  findForms(tokens: Uint32Array, from: number, to: number): void {
    const { rowOf } = this.terms;
    for (let at = from; at < to; at++) if (rowOf[tokens[at]] !== NO_ROW) this.#add(rowOf[tokens[at]], at);
  }

  /** Among words' ids. A phrase inside a longer one counts too. */
  findPhrases(tokens: Uint32Array, from: number, to: number, breakId: number): void {
    const { phrases, lengths } = this.terms;
    const table = new SequenceTable();
    // For each word, a bit for each length of phrase that it begins, and that it ends.
    const [begins, ends] = [new Uint8Array(breakId + 1), new Uint8Array(breakId + 1)];
    for (let at = 0; at < phrases.length; at += LONGEST_PHRASE) {
      const length = lengths[table.size];
      begins[phrases[at]] |= 1 << length;
      ends[phrases[at + length - 1]] |= 1 << length;
      table.add(phrases[at], phrases[at + 1], phrases[at + 2], phrases[at + 3]);
    }
    for (let at = from; at < to; at++) {
      const possible = begins[tokens[at]];
      for (let length = 2; possible >> length > 0 && tokens[at + length - 1] !== breakId; length++) {
        if ((possible & ends[tokens[at + length - 1]] & (1 << length)) === 0) continue;
        const third = length > 2 ? tokens[at + 2] : breakId;
        const row = table.find(tokens[at], tokens[at + 1], third, length > 3 ? tokens[at + 3] : breakId);
        if (row >= 0) this.#add(row, at);
      }
    }
  }

  /** Fills `positions` row by row, and returns where each row's end. */
  sortInto(positions: Uint32Array): Uint32Array {
    const { pairs, frequencies } = this;
    const places = new Uint32Array(frequencies.length);
    for (let row = 1; row < places.length; row++) places[row] = places[row - 1] + frequencies[row - 1];
    for (let at = 0; at < 2 * this.length; at += 2) positions[places[pairs[at]]++] = pairs[at + 1];
    return places;
  }

  #add(row: number, position: number): void {
    this.pairs[2 * this.length] = row;
    this.pairs[2 * this.length++ + 1] = position;
    this.frequencies[row]++;
  }
}

function lowerCase(tokens: Uint32Array, wordOf: Uint32Array): void {
  for (let at = 0; at < tokens.length; at++) tokens[at] = wordOf[tokens[at]];
}

/** Counts the words around a batch's terms into a run. */
export default defineJob('counts/terms/tally', ({ batch, window, foldDigits, ...paths }: Args) =>
  withHeap(async (heap) => {
    const [vocabulary, terms] = [readVocabulary(paths.vocabulary), readTermIds(paths.terms)];
    const words = vocabulary.frequencies.length;
    const forms = terms.rowOf.length > 0 ? readForms(paths.forms) : undefined;
    const reach = { window: window + LONGEST_PHRASE, foldDigits };
    const { tokens, from, to } = loadBatch(heap, batch, vocabulary, reach, forms);
    const accumulator = new RowAccumulator(heap, words);
    // A position has at most one form and one phrase of each length. Pages that stay unwritten cost nothing.
    const most = LONGEST_PHRASE * (to - from);
    const [pairs, positions] = [heap.reserve('u32', 2 * most), heap.reserve('u32', most)];
    const found = new Occurrences(pairs.view(), terms);
    if (forms) {
      found.findForms(tokens.view(), from, to);
      lowerCase(tokens.view(), forms.wordOf);
    }
    found.findPhrases(tokens.view(), from, to, words + 1);
    const ends = found.sortInto(positions.view());
    const { frequencies } = found;
    function rowAt(row: number): Uint8Array | undefined {
      if (frequencies[row] === 0) return undefined;
      const own = positions.slice(ends[row] - frequencies[row], ends[row]);
      accumulator.addOccurrences(tokens, own, window, terms.lengths[row]);
      return accumulator.takeRow();
    }
    await writeRun(paths.path, frequencies.length, rowAt, { frequencies });
  }),
);
