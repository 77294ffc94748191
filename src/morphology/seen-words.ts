import type { Reading } from '../annotated/sentence.ts';
import type { Analyser } from './analyser.ts';
import { CountTable } from './count-table.ts';
import { StoredRules } from './lemma-rules.ts';

/** The lemmas that a corpus gave its forms. */
export class SeenWords {
  readonly #tags: string[];
  readonly #rules: StoredRules;
  /** By form: a rule times the number of tags, plus a tag. */
  readonly #words: CountTable;

  constructor({ tags, read }: Analyser) {
    this.#tags = tags;
    this.#rules = new StoredRules(read);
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
      const lemma = this.#rules.apply(Math.floor(cells[at] / length), form);
      if (lemma) readings.push({ lemma, tag: this.#tags[cells[at] % length], count: cells[at + 1] });
    }
    return readings;
  }
}
