import type { Matrix } from '../../../kernels/matrix.ts';
import type { NetworkKernels } from '../../../kernels/network.ts';
import { KnownWords } from '../../../morphology/known-words.ts';
import { readWords } from '../../../vectors/word-list.ts';
import { FeatureSet, LEFT, OTHER, RIGHT, SPECIAL_ROWS } from '../../features/feature-set.ts';
import { type AddRows, openByteRows, readRow } from '../../model/byte-rows.ts';
import type { StoredTagger } from '../../tagger.ts';
import { Describer, type StyledForm } from './describer.ts';
import type { NeuralSettings } from './method.ts';
import { findWord } from './spellings.ts';
import { storedRowReader } from './stored-rows.ts';

/** What a trained network receives for a token: the sum of its word's row and its features' rows. */
export class Inputs {
  readonly known: KnownWords;
  readonly describer: Describer;
  /** How many rows of the table make a form's input: its word's, then one for each template. */
  readonly width: number;
  readonly #features: FeatureSet;
  readonly #addRows: AddRows;

  constructor(
    private readonly kernels: NetworkKernels,
    private readonly stored: StoredTagger<NeuralSettings>,
  ) {
    const { settings, text, analyser, array } = stored;
    this.#features = new FeatureSet(stored.settings.features, readWords('features', stored.array));
    const rows = storedRowReader(stored);
    const vectorAt = (word: number): Int8Array => readRow(rows, this.#features.size + SPECIAL_ROWS + word);
    this.known = new KnownWords(readWords('words', array), settings.styled ? array : undefined, vectorAt);
    this.describer = new Describer(settings, text, analyser, this.known);
    this.width = 1 + settings.features.length;
    this.#addRows = openByteRows(kernels, rows);
  }

  /** Writes a form's rows of the table to `rows`, from `start` on; -1 where a template says nothing of it. */
  findRows(form: StyledForm, rows: Int32Array, start: number): void {
    const { text, settings } = this.stored;
    const features = this.#features;
    const word = this.describer.describe(form);
    const indexOf = (key: string): number => this.known.keys.indexOf(key);
    const place = findWord(word.key, indexOf, text.language, settings.words === 'mapped');
    rows[start] = features.size + (place < 0 ? OTHER : SPECIAL_ROWS + place);
    for (let slot = 1; slot < this.width; slot++) rows[start + slot] = features.rowOf(slot - 1, word);
  }

  /** Fills each of up to `BATCH_TOKENS` rows of `sums` from what `findRows` wrote at one of the `starts`. */
  write(sums: Matrix, rows: Int32Array, starts: readonly number[]): void {
    const own = sums.rowRange(0, starts.length);
    this.kernels.clear(own);
    for (let slot = 0; slot < this.width; slot++) this.#addRows(own, (index) => rows[starts[index] + slot]);
  }

  /** The same for what lies before a sentence, and after it. */
  writeEdges(sums: Matrix): void {
    const features = this.#features;
    const rows = [LEFT, RIGHT].flatMap((edge) => [
      features.size + edge,
      ...features.templates.map((_, template) => features.specialRow(template, edge)),
    ]);
    this.write(sums, Int32Array.from(rows), [0, this.width]);
  }
}
