import { cleanSpelling } from '../annotated/lexicon/spelling.ts';
import { Memo } from '../base/memo.ts';
import { readWords, type WordList } from '../vectors/word-list.ts';
import type { Analyser } from './analyser.ts';
import { CountTable, rowTotal } from './count-table.ts';
import { applyRule, MAX_LEMMA_SUFFIX, suffixKey } from './lemma-rules.ts';

/** How many words a shorter suffix counts for against a longer one's. */
const SMOOTHING = 1;
/** How much likelier a guess is for being a lemma of the corpus. */
const KNOWN_FACTOR = 30;
/** Shorter suffixes are not consulted once they have this little say. */
const MIN_WEIGHT = 0.002;
const CLASS_WEIGHT = 0.3;

function heaviest(weights: Iterable<[lemma: string, weight: number]>): string | undefined {
  let best: [string, number] | undefined;
  for (const entry of weights) if (!best || entry[1] > best[1]) best = entry;
  return best?.[0];
}

/** Gives the lemma of a form with a tag: from the corpus, else the dictionary, else learned suffix rules. */
export class Lemmatiser {
  readonly #analyser: Analyser;
  readonly #rules: WordList;
  /** By form: a rule times the number of tags, plus a tag. */
  readonly #words: CountTable;
  /** By lemma: its classes. */
  readonly #known: CountTable;
  readonly #suffixes: CountTable;
  readonly #given = new Memo(() => new Map<string, string>());

  constructor(analyser: Analyser) {
    this.#analyser = analyser;
    this.#rules = readWords('lemmas/rules', analyser.read);
    this.#words = new CountTable('lemmas/words', analyser.read);
    this.#known = new CountTable('lemmas/known', analyser.read);
    this.#suffixes = new CountTable('lemmas/suffixes', analyser.read);
  }

  lemmaOf(form: string, tag: string): string {
    const given = this.#given.get(form);
    let lemma = given.get(tag);
    if (lemma === undefined) {
      const spelling = cleanSpelling(form);
      lemma = this.#find(spelling, tag);
      if (lemma === spelling && !/\p{L}/u.test(form)) lemma = form;
      given.set(tag, lemma);
    }
    return lemma;
  }

  #find(form: string, tag: string): string {
    const { tagset } = this.#analyser;
    const name = tagset.classOf(tag);
    return (
      this.#attested(form, name, (other) => other === tag) ??
      this.#attested(form, name, (other) => tagset.classOf(other) === name) ??
      this.#guess(form, tag, name) ??
      form
    );
  }

  #attested(form: string, name: string, accepts: (tag: string) => boolean): string | undefined {
    const listed = (): [string, number][] =>
      this.#analyser.dictionary?.lemmasOf(form, accepts).map((lemma) => [lemma, this.#uses(lemma, name)]) ??
      [];
    return this.#seen(form, accepts) ?? heaviest(listed()) ?? this.#seen(form.toLowerCase(), accepts);
  }

  #seen(form: string, accepts: (tag: string) => boolean): string | undefined {
    const { tags } = this.#analyser;
    const cells = this.#words.get(form);
    const counts = new Map<string, number>();
    for (let at = 0; at < cells.length; at += 2) {
      if (!accepts(tags[cells[at] % tags.length])) continue;
      const lemma = applyRule(form, this.#rules.at(Math.floor(cells[at] / tags.length)));
      if (lemma) counts.set(lemma, (counts.get(lemma) ?? 0) + cells[at + 1]);
    }
    return heaviest(counts);
  }

  /** How often the corpus has a lemma in a class. */
  #uses(lemma: string, name: string): number {
    const cells = this.#known.get(lemma);
    const classes = this.#analyser.tagset.attributes[0].values;
    for (let at = 0; at < cells.length; at += 2) if (classes[cells[at]] === name) return cells[at + 1];
    return 0;
  }

  #guess(form: string, tag: string, name: string): string | undefined {
    const weights = new Map<number, number>();
    this.#weighRules(form, tag, 1, weights);
    if (name !== tag) this.#weighRules(form, name, CLASS_WEIGHT, weights);
    const lemmas = new Map<string, number>();
    for (const [rule, weight] of weights) {
      const lemma = applyRule(form, this.#rules.at(rule));
      if (lemma)
        lemmas.set(lemma, (lemmas.get(lemma) ?? 0) + weight * (this.#uses(lemma, name) ? KNOWN_FACTOR : 1));
    }
    return heaviest(lemmas);
  }

  #weighRules(form: string, group: string, weight: number, weights: Map<number, number>): void {
    const rows: Uint32Array[] = [];
    for (let length = 0; length <= Math.min(MAX_LEMMA_SUFFIX, form.length); length++) {
      const cells = this.#suffixes.get(suffixKey(group, form, length));
      if (cells.length === 0) break;
      rows.unshift(cells);
    }
    let left = weight;
    for (const cells of rows) {
      const unit = left / (rowTotal(cells) + SMOOTHING);
      for (let at = 0; at < cells.length; at += 2)
        weights.set(cells[at], (weights.get(cells[at]) ?? 0) + unit * cells[at + 1]);
      left = unit * SMOOTHING;
      if (left < MIN_WEIGHT) return;
    }
  }
}
