import { cleanSpelling } from '../annotated/lexicon/spelling.ts';
import { FormCache } from '../base/form-cache.ts';
import { detached, Memo } from '../base/memo.ts';
import { neutral } from '../text/languages/rules.ts';
import { capitalised } from '../text/letter-case.ts';
import { kindOf } from '../text/token-kinds.ts';
import type { Analyser } from './analyser.ts';
import { corpusKey } from './guesser.ts';
import type { KnownWords } from './known-words.ts';
import { LemmaGuesser } from './lemma-guesser.ts';
import { LemmaProposer } from './lemma-proposals.ts';
import { lowersCase } from './lemma-rules.ts';
import { SeenWords } from './seen-words.ts';

/** A form that is so many times as frequent as the rarest known word has a lemma that is known too. */
const COMMON = 10;
const REMEMBERED_LEMMAS = 2 ** 15;

function heaviest(weights: Iterable<[lemma: string, weight: number]>): string | undefined {
  let best: [string, number] | undefined;
  for (const entry of weights) if (!best || entry[1] > best[1]) best = entry;
  return best?.[0];
}

/** Gives the lemma of a form with a tag: from the corpus, else the dictionary, else by a guess. */
export class Lemmatiser {
  readonly #words: SeenWords;
  readonly #proposer: LemmaProposer;
  readonly #guesser: LemmaGuesser;
  readonly #tagNumbers = new Map<string, number>();
  /** Numbers each form with each tag. */
  readonly #asked = new FormCache(REMEMBERED_LEMMAS);
  /** By that number; undefined where the lemma is the form. */
  readonly #given: (string | undefined)[] = [];
  /** Whether a capitalised word of a class mostly has a lemma in lower case, as all but names have. */
  readonly #lowers = new Memo((name) => (this.#proposer.shareOfRules(name, 'Aa', lowersCase) ?? 1) >= 0.5);

  constructor(
    private readonly analyser: Analyser,
    private readonly language = neutral,
    private readonly known?: KnownWords,
  ) {
    this.#words = new SeenWords(analyser);
    this.#proposer = new LemmaProposer(analyser, known);
    this.#guesser = new LemmaGuesser(this.#proposer, known);
  }

  lemmaOf(form: string, tag: string): string {
    const asked = this.#asked;
    if (asked.size === REMEMBERED_LEMMAS) asked.clear();
    if (!this.#tagNumbers.has(tag)) this.#tagNumbers.set(tag, this.#tagNumbers.size);
    const fresh = asked.size;
    const number = asked.numberOf(form, this.#tagNumbers.get(tag));
    if (number < fresh) return this.#given[number] ?? form;
    const spelling = cleanSpelling(form);
    const found = this.#find(spelling, tag);
    const lemma = found === spelling && !/\p{L}/u.test(form) ? form : found;
    this.#given[number] = lemma === form || !asked.canHold(form) ? undefined : detached(lemma);
    return lemma;
  }

  #find(form: string, tag: string): string {
    const { tagset } = this.analyser;
    const name = tagset.classOf(tag);
    const isOfClass = (other: string): boolean => tagset.classOf(other) === name;
    // An override may give a class that the corpus has only with features.
    const isWhole = name === tag && this.analyser.tags.includes(tag);
    const attested = (spelling: string): string | undefined =>
      this.#attested(spelling, name, (other) => other === tag) ??
      (isWhole ? undefined : this.#attested(spelling, name, isOfClass));
    const own = attested(form);
    if (own !== undefined) return own;
    if (kindOf(form)) return form;
    const key = form.toLowerCase();
    const isName = !this.#lowers.get(name);
    // A name with its capital is spelt as its bearer spells it.
    if (isName && form !== key) return this.#guesser.guess(form, tag, name);
    const spellings = (lacksAccents: boolean): string[] =>
      this.known?.spellingsOf(key, lacksAccents).map((meant) => meant.key) ?? [key];
    // The last is a verb as it stands before a pronoun: `fê` for `fez`.
    for (const other of [...spellings(true), capitalised(key), this.language.freeWords([key, 'lo'])[0]]) {
      const lemma = other === key ? undefined : attested(other);
      if (lemma !== undefined) return lemma;
    }
    const [meant] = spellings(false);
    const guess = this.#guesser.guess(meant, tag, name);
    const isInvented =
      guess !== meant && !this.known?.frequencyOf(corpusKey(guess)) && !this.#proposer.uses(guess, name);
    if (!isInvented) return guess;
    // The tag is then more likely wrong than the dictionary, or the vocabulary, incomplete.
    const isCommon =
      (this.known?.frequencyOf(corpusKey(meant)) ?? 0) * (this.known?.keys.length ?? 0) > COMMON;
    return this.analyser.dictionary?.lemmasOf(meant, () => true)[0] ?? (isCommon ? meant : guess);
  }

  #attested(form: string, name: string, accepts: (tag: string) => boolean): string | undefined {
    const listed = (): [string, number][] =>
      this.analyser.dictionary
        ?.lemmasOf(form, accepts)
        .map((lemma) => [lemma, this.#proposer.uses(lemma, name)]) ?? [];
    return this.#seen(form, accepts) ?? heaviest(listed()) ?? this.#seen(form.toLowerCase(), accepts);
  }

  #seen(form: string, accepts: (tag: string) => boolean): string | undefined {
    const counts = new Map<string, number>();
    for (const { lemma, tag, count } of this.#words.readingsOf(form))
      if (accepts(tag)) counts.set(lemma, (counts.get(lemma) ?? 0) + count);
    return heaviest(counts);
  }
}
