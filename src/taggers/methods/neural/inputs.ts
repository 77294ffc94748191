import { type Matrix, paddedColumns } from '../../../kernels/matrix.ts';
import type { NetworkKernels } from '../../../kernels/network.ts';
import { KnownWords } from '../../../morphology/known-words.ts';
import { readWords } from '../../../vectors/word-list.ts';
import { FeatureSet, LEFT, OTHER, RIGHT, SPECIAL_ROWS } from '../../features/feature-set.ts';
import { type AddRows, openByteRows } from '../../model/byte-rows.ts';
import type { StoredTagger } from '../../tagger.ts';
import { Describer, type StyledForm } from './describer.ts';
import type { NeuralSettings } from './method.ts';
import { findWord } from './spellings.ts';
import { storedRows } from './stored-rows.ts';

/** What a trained network receives for a token: the sum of its word's row and its features' rows. */
export class Inputs {
  readonly known: KnownWords;
  readonly describer: Describer;
  readonly #features: FeatureSet;
  readonly #addRows: AddRows;

  constructor(
    private readonly kernels: NetworkKernels,
    private readonly stored: StoredTagger<NeuralSettings>,
  ) {
    const { settings, text, analyser, array } = stored;
    this.#features = new FeatureSet(stored.settings.features, readWords('features', stored.array));
    const rows = storedRows(stored);
    const wordRows = rows.values.subarray(
      (this.#features.size + SPECIAL_ROWS) * paddedColumns(settings.inputs),
    );
    this.known = new KnownWords(readWords('words', array), settings.styled ? array : undefined, wordRows);
    this.describer = new Describer(settings, text, analyser, this.known);
    this.#addRows = openByteRows(kernels, rows);
  }

  /** Fills a row of `sums` for each of up to `BATCH_TOKENS` forms. */
  write(sums: Matrix, forms: StyledForm[]): void {
    const { text, settings } = this.stored;
    const features = this.#features;
    const words = forms.map((form) => this.describer.describe(form));
    const indexOf = (word: string): number => this.known.keys.indexOf(word);
    const wordRows = words.map(({ key }) => {
      const place = findWord(key, indexOf, text.language, settings.words === 'mapped');
      return place < 0 ? OTHER : SPECIAL_ROWS + place;
    });
    this.#sum(sums, wordRows, (template, index) => features.rowOf(template, words[index]));
  }

  /** The same for what lies before a sentence, and after it. */
  writeEdges(sums: Matrix): void {
    this.#sum(sums, [LEFT, RIGHT], (template, edge) => this.#features.specialRow(template, edge));
  }

  #sum(target: Matrix, wordRows: number[], featureRow: (template: number, index: number) => number): void {
    const { size, templates } = this.#features;
    const sums = target.rowRange(0, wordRows.length);
    this.kernels.clear(sums);
    this.#addRows(sums, (index) => size + wordRows[index]);
    for (let template = 0; template < templates.length; template++)
      this.#addRows(sums, (index) => featureRow(template, index));
  }
}
