import { Tagset, type TagsetDefinition } from '../annotated/tagset/tagset.ts';
import { Memo } from '../base/memo.ts';
import type { ArrayReader } from '../base/named-arrays.ts';
import { CountTable, rowTotal } from './count-table.ts';
import { Dictionary, listedTags } from './dictionary.ts';
import { cluesOf, corpusKey, MAX_RARE_COUNT, MIN_CLUE_COUNT } from './guesser.ts';

export interface MorphologySettings {
  tags: string[];
  tagset: TagsetDefinition;
  hasLexicon: boolean;
  hasLemmas: boolean;
  /** Whether the tables of endings and stems are there, which models from before version 3 lack. */
  hasStems?: boolean;
  /** Where a dictionary has tags of its own: the corpus's tags that each of its descriptions stands for. */
  mapping?: number[][];
  /** The dictionary is a list of terms, of which the corpus has too few to show how far to trust it. So it binds. */
  isTermList?: boolean;
}

/** A form's candidate tags, as places in the analyser's `tags`. It is shared: do not change it. */
export interface Analysis {
  /** From the dictionary, the corpus and the guesser, the likeliest first. Never empty. */
  tags: number[];
  probabilities: number[];
  /** Those that the dictionary gives, rising. */
  listed: number[];
  /** How often the corpus has the form, in any letter case. */
  count: number;
}

const NO_TAG = -1;
/** How many occurrences a more general estimate counts for, against a clue's and against the form's own. */
const CLUE_SMOOTHING = 6;
const FORM_SMOOTHING = 1;
/** A guess is a candidate from this probability on. */
const MIN_PROBABILITY = 0.002;
const MAX_GUESSES = 40;
/** Analyses are large, and each tagger keeps what it needs of them. This serves those that ask twice. */
const RECENT_ANALYSES = 64;

/** Gives the candidate tags of any form. */
export class Analyser {
  readonly tags: string[];
  readonly tagset: Tagset;
  readonly hasLexicon: boolean;
  readonly hasLemmas: boolean;
  readonly hasStems: boolean;
  readonly isTermList: boolean;
  readonly dictionary?: Dictionary;
  readonly mapping?: number[][];
  readonly #forms: CountTable;
  readonly #clues: CountTable;
  readonly #analyses = new Memo((form) => this.#analyse(form, NO_TAG), RECENT_ANALYSES);
  readonly #partial = new Memo(() => new Map<number, Analysis>());
  /** The estimate under way: a weight for each tag, and the tags that have one. */
  readonly #weights: Float64Array;
  #weighted: number[] = [];

  constructor(readonly read: ArrayReader) {
    const settings: MorphologySettings = JSON.parse(new TextDecoder().decode(read('settings', 'u8')));
    this.tags = settings.tags;
    this.tagset = new Tagset(settings.tagset);
    this.hasLexicon = settings.hasLexicon;
    this.hasLemmas = settings.hasLemmas;
    this.hasStems = settings.hasStems ?? false;
    this.isTermList = settings.isTermList ?? false;
    this.mapping = settings.mapping;
    if (this.hasLexicon) this.dictionary = new Dictionary(read, this.tagset, this.tags, settings.mapping);
    this.#forms = new CountTable('forms', read);
    this.#clues = new CountTable('clues', read);
    this.#weights = new Float64Array(this.tags.length);
  }

  analyse(form: string): Analysis {
    return this.#analyses.get(form);
  }

  /** An analysis's `count`, without the rest of the work. */
  countOf(form: string): number {
    return rowTotal(this.#forms.get(corpusKey(form)));
  }

  /** For a token of the training corpus: its analysis had the corpus lacked it, which may miss `tag`. */
  analyseWithout(form: string, tag: number): Analysis {
    const known = this.#partial.get(form);
    const analysis = known.get(tag) ?? this.#analyse(form, tag);
    known.set(tag, analysis);
    return analysis;
  }

  /** Whether the dictionary lacks this reading. Without a lexicon, the training corpus is the dictionary. */
  lacksReading(form: string, tag: string): boolean {
    // An analyser gives punctuation by rule, so no dictionary lists it.
    if (this.dictionary && /[\p{L}\p{N}]/u.test(form))
      return !this.dictionary.lookUp(form).some(({ tags }) => tags.includes(tag));
    return !this.#forms.get(corpusKey(form)).some((cell, at) => at % 2 === 0 && this.tags[cell] === tag);
  }

  #analyse(form: string, without: number): Analysis {
    const key = corpusKey(form);
    const listed = listedTags(this.dictionary?.lookUp(form) ?? []);
    const seen = this.#forms.get(key);
    const total = rowTotal(seen);
    const own = seen.some((cell, at) => at % 2 === 0 && cell === without) ? without : NO_TAG;
    const count = total - Number(own !== NO_TAG);
    const ownClue = total <= MAX_RARE_COUNT ? own : NO_TAG;
    // From the most particular evidence to the most general, each taking its share of what is left.
    let left = this.#weigh(seen, own, 1, FORM_SMOOTHING);
    for (const tag of listed) this.#add(tag, Number.MIN_VALUE);
    const attested = this.#weighted.length;
    const clues = this.isTermList && listed.length > 0 ? [] : cluesOf(form, key, listed);
    for (let at = clues.length - 1; at >= 0 && left > MIN_PROBABILITY; at--) {
      const counts = this.#clues.get(clues[at]);
      if (at === 0 || rowTotal(counts) - Number(ownClue !== NO_TAG) >= MIN_CLUE_COUNT)
        left = this.#weigh(counts, ownClue, left, CLUE_SMOOTHING);
    }
    for (const tag of listed) this.#add(tag, left / listed.length);
    if (this.#weighted.length === 0) this.#add(0, 1);
    return this.#collect(attested, listed, count);
  }

  /** Gives some of the weight `left` to the tags counted, and returns the rest. */
  #weigh(counts: Uint32Array, without: number, left: number, smoothing: number): number {
    const unit = left / (Math.max(0, rowTotal(counts) - Number(without !== NO_TAG)) + smoothing);
    for (let at = 0; at < counts.length; at += 2) {
      const count = counts[at + 1] - Number(counts[at] === without);
      if (count > 0) this.#add(counts[at], unit * count);
    }
    return unit * smoothing;
  }

  #add(tag: number, weight: number): void {
    if (this.#weights[tag] === 0) this.#weighted.push(tag);
    this.#weights[tag] += weight;
  }

  /** Keeps the first `attested` tags weighted, and the likely ones of the rest. */
  #collect(attested: number, listed: number[], count: number): Analysis {
    const weights = this.#weights;
    const weighted = this.#weighted;
    const byWeight = (a: number, b: number): number => weights[b] - weights[a] || a - b;
    const guesses = weighted.filter(
      (tag, at) => at >= attested && (at === 0 || weights[tag] >= MIN_PROBABILITY),
    );
    const tags = weighted.slice(0, attested).concat(guesses.sort(byWeight).slice(0, MAX_GUESSES));
    const sum = tags.sort(byWeight).reduce((total, tag) => total + weights[tag], 0);
    const probabilities = tags.map((tag) => weights[tag] / sum);
    for (const tag of weighted) weights[tag] = 0;
    this.#weighted = [];
    return { tags, probabilities, listed, count };
  }
}

/** The analysis of a form that may be any of several, each with a weight. */
export function blend(parts: [analysis: Analysis, weight: number][]): Analysis {
  if (parts.length === 1) return parts[0][0];
  const shares = new Map<number, number>();
  for (const [{ tags, probabilities }, weight] of parts)
    for (const [place, tag] of tags.entries())
      shares.set(tag, (shares.get(tag) ?? 0) + weight * probabilities[place]);
  const ranked = [...shares].sort((a, b) => b[1] - a[1] || a[0] - b[0]);
  const tags = ranked.map(([tag]) => tag);
  return {
    tags,
    probabilities: ranked.map(([, share]) => share),
    listed: [...new Set(parts.flatMap(([{ listed }]) => listed))].sort((a, b) => a - b),
    count: parts[0][0].count,
  };
}
