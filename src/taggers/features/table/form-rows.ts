import { hashText } from '../../../kernels/feature-hash.ts';
import type { Analyser, Analysis } from '../../../morphology/analyser.ts';
import type { TextSettings } from '../../../text/settings.ts';
import type { Tiers } from '../tiers.ts';
import { wordOf } from '../word.ts';
import { WORD_COLUMNS } from './columns.ts';
import type { FormRow } from './token-table.ts';

/** Without a dictionary, a verb's first letters stand for its lemma. */
const STEM_LENGTH = 5;
const MAX_FREQUENCY = 5;
export const TEXT_COLUMNS = WORD_COLUMNS.indexOf('frequency');

/** Turns forms into the rows of a token table. */
export class FormRows {
  constructor(
    private readonly analyser: Analyser,
    private readonly tiers: Tiers,
    private readonly text: TextSettings,
  ) {}

  /** A form's first word columns, given its likeliest tag. */
  texts(form: string, tag: number): string[] {
    const { key, shape } = wordOf(form, this.text);
    const suffixes = [key.slice(-1), key.slice(-2), key.slice(-3), key.slice(-4), key.slice(-5)];
    return [key, shape, ...suffixes, key.slice(0, 2), key.slice(0, 3), this.#stem(form, key, tag)];
  }

  /** What stands for the word where it governs another: a verb's lemma, or else the key. */
  #stem(form: string, key: string, tag: number): string {
    if (!this.tiers.verbal?.ofTag[tag]) return key;
    const { dictionary } = this.analyser;
    const listing = dictionary?.lookUp(form).find(({ numbers }) => numbers.includes(tag));
    return dictionary && listing ? dictionary.lexicon.lemmaOf(listing) : key.slice(0, STEM_LENGTH);
  }

  describe(form: string, { tags, probabilities, count, listed }: Analysis): FormRow {
    const cells = this.texts(form, tags[0]).map(hashText);
    const frequency = 2 * Math.min(MAX_FREQUENCY, 32 - Math.clz32(count)) + Number(listed.length > 0);
    cells.push(frequency, hashText((listed.length > 0 ? listed : tags.toSorted((a, b) => a - b)).join()));
    return { cells, tags, shares: probabilities };
  }
}
