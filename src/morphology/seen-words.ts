import type { Reading } from '../annotated/sentence.ts';
import { readWords, type WordList } from '../vectors/word-list.ts';
import type { Analyser } from './analyser.ts';
import { CountTable } from './count-table.ts';
import { applyRule } from './lemma-rules.ts';

/** The lemmas that a corpus gave its forms. */
export class SeenWords {
  readonly #tags: string[];
  readonly #rules: WordList;
  /** By form: a rule times the number of tags, plus a tag. */
  readonly #words: CountTable;

  constructor({ tags, read }: Analyser) {
    this.#tags = tags;
    this.#rules = readWords('lemmas/rules', read);
    this.#words = new CountTable('lemmas/words', read);
  }

  *forms(): Generator<string> {
    for (let row = 0; row < this.#words.size; row++) yield this.#words.keyAt(row);
  }

  readingsOf(form: string): (Reading & { count: number })[] {
    const { length } = this.#tags;
    const cells = this.#words.get(form);
    const readings = [];
    for (let at = 0; at < cells.length; at += 2) {
      const lemma = applyRule(form, this.#rules.at(Math.floor(cells[at] / length)));
      if (lemma) readings.push({ lemma, tag: this.#tags[cells[at] % length], count: cells[at + 1] });
    }
    return readings;
  }
}
