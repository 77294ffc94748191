// Segments that a corpus cuts off inside a run of letters, as NKJP does in `robił` `em` and `zrobił` `by` `m`.
import { CUT } from '../annotated/lexicon/lexicon.ts';
import { cleanSpelling } from '../annotated/lexicon/spelling.ts';
import { Memo } from '../base/memo.ts';
import type { Analyser } from '../morphology/analyser.ts';
import { withoutAccents } from '../text/accents.ts';
import type { LanguageRules } from '../text/languages/rules.ts';
import { casedLike } from '../text/letter-case.ts';
import { shapeOf } from '../text/shape.ts';
import type { Endings } from './conventions.ts';
import { correctedBy, type Decision } from './corrections.ts';
import { frequencyOf, type WordSources } from './vocabulary.ts';

const LETTER = /\p{L}/u;
const LETTERS = /^\p{L}+$/u;
const UNACCENTED = /^[a-z]+$/;
const ONLY_LETTERS = /^\p{L}{2,}$/u;
/** A verdict on a word alone that is weaker than these log-odds is left to context. */
const DOUBT = 1.5;
/** So many words on each side show whether a text has accents. */
const NEAR = 8;

export interface Candidate extends Decision {
  /** Such as `+by+m`. */
  ending: string;
  /** The dictionary has the word both cut and whole. */
  isListedTwice: boolean;
}

export interface Choice {
  ending: string;
  isCut: boolean;
  isOpen: boolean;
}

export interface Neighbour {
  key: string;
  shape: string;
}

const NOBODY: Neighbour = { key: '', shape: '' };
export const lettersOf = (ending: string): string => ending.replaceAll(CUT, '');

/** Returns the function that lists the ways in which a word might be cut. */
export function createCandidates(
  endings: readonly string[],
  { dictionary, tagset }: Pick<Analyser, 'dictionary' | 'tagset'>,
): (word: string) => Candidate[] {
  const tails = new Map(endings.map((ending) => [ending, lettersOf(ending)]));
  const classesOf = (form: string): string =>
    [...new Set(dictionary?.lookUp(form).flatMap(({ tags }) => (tags[0] ? tagset.classOf(tags[0]) : [])))]
      .sort()
      .join();
  return (word) => {
    const key = word.toLowerCase();
    if (!ONLY_LETTERS.test(word) || key.length !== word.length) return [];
    const listed = dictionary?.lookUp(word).flatMap(({ cut }) => cut ?? []) ?? [];
    const possible = new Set(listed);
    for (const [ending, tail] of tails)
      if (key.length > tail.length && key.endsWith(tail)) possible.add(ending);
    if (possible.size === 0) return [];
    const whole = classesOf(word);
    return [...possible].map((ending) => {
      const host = key.slice(0, -lettersOf(ending).length);
      const byRule = listed.includes(ending);
      const known = `${byRule ? 'cut' : listed.length > 0 ? 'other' : ''} ${whole ? 'whole' : ''}`;
      const features = [
        `a ${key}${ending}`,
        `b ${known}`,
        `c ${ending} ${known} ${shapeOf(word)}`,
        `d ${ending} ${known} ${classesOf(host)}`,
        `e ${host} ${known}`,
        ...[1, 2, 3, 4].map((length) => `f ${host.slice(-length)}${ending} ${known}`),
        `g ${host.slice(-2)} ${known}`,
      ];
      return { ending, byRule, isListedTwice: byRule && whole !== '', features };
    });
  };
}

/** Returns the function that gives a word's likeliest cut, unless it surely stays whole. */
export function createChooser(
  { endings, words, open }: Pick<Endings, 'endings' | 'words' | 'open'>,
  analyser: Analyser,
): (word: string) => Choice | null {
  const candidatesOf = createCandidates(endings, analyser);
  const oddsOf = correctedBy(words);
  const seenBothWays = new Set(open);
  return (word) => {
    const weighed = candidatesOf(word).map((candidate) => ({ candidate, odds: oddsOf(candidate) }));
    if (weighed.length === 0) return null;
    const { candidate, odds } = weighed.reduce((best, other) => (other.odds > best.odds ? other : best));
    const isOpen = candidate.isListedTwice || seenBothWays.has(word.toLowerCase()) || Math.abs(odds) < DOUBT;
    return isOpen || odds > 0 ? { ending: candidate.ending, isCut: odds > 0, isOpen } : null;
  };
}

export function cutInContext(
  { ending, isCut }: Choice,
  words: readonly Neighbour[],
  index: number,
): Decision {
  const [before = NOBODY, { key, shape }, after = NOBODY] = [
    words[index - 1],
    words[index],
    words[index + 1],
  ];
  return {
    byRule: isCut,
    features: [
      `a ${ending} ${before.key}`,
      `b ${ending} ${before.key.slice(-2)}`,
      `c ${ending} ${isCut}`,
      `d ${key}`,
      `e ${key} ${shape} ${before.shape}`,
      `f ${key} ${after.key}`,
      `g ${ending} ${after.key}`,
      `h ${ending} ${after.key.slice(-1)}`,
    ],
  };
}

/** How a word may be cut, if it is read as this key. */
interface Reading {
  key: string;
  choice: Choice | null;
}

interface Readings {
  usual: Reading;
  /** Of a word that may also stand for one with accents, where the text around it has none. */
  accented?: Reading;
}

/** Where the last `letters` letters of a word start, past any accents and invisible marks among them. */
function startOfLast(text: string, letters: number): number {
  let start = text.length;
  for (let left = letters; left > 0 && start > 0; ) if (LETTER.test(text[--start])) left--;
  return start;
}

const lacksAccentsAround = (words: readonly Neighbour[], index: number): boolean =>
  words.slice(Math.max(0, index - NEAR), index + NEAR).every(({ key }) => key === withoutAccents(key));

/** Cuts words into a host and the segments of its ending. */
export class EndingCutter {
  readonly #readings = new Memo((text) => this.#read(text));
  readonly #choose: (word: string) => Choice | null;
  readonly #barriers: Set<string>;
  readonly #oddsOf: (decision: Decision) => number;
  /** What a key must end in, with accents or without, to be looked at. */
  readonly #tails: RegExp;

  constructor(
    endings: Endings,
    private readonly sources: WordSources & { analyser: Analyser },
    private readonly rules: LanguageRules,
  ) {
    this.#choose = createChooser(endings, sources.analyser);
    this.#barriers = new Set(endings.barriers);
    this.#oddsOf = correctedBy(endings.contexts);
    const listed = [...(sources.analyser.dictionary?.lexicon.descriptions ?? [])].filter((text) =>
      text.startsWith(CUT),
    );
    const tails = [...endings.endings, ...listed].map(lettersOf).filter((tail) => LETTERS.test(tail));
    this.#tails = new RegExp(`.(?:${[...new Set([...tails, ...tails.map(withoutAccents)])].join('|')})$`);
  }

  /** The parts that spell the word at `index`, if it is cut there. */
  cut(words: readonly (Neighbour & { text: string })[], index: number): string[] | undefined {
    const { text } = words[index];
    const readings = this.#tails.test(words[index].key) && this.#readings.get(text);
    if (!readings) return undefined;
    const { key, choice } =
      readings.accented && lacksAccentsAround(words, index) ? readings.accented : readings.usual;
    if (!choice || (choice.isOpen && !this.#isCutHere(choice, key, words, index))) return undefined;
    const parts: string[] = [];
    let host = text;
    for (const { length } of choice.ending.split(CUT).slice(1).reverse()) {
      const start = startOfLast(host, length);
      parts.unshift(host.slice(start));
      host = host.slice(0, start);
    }
    return host ? [host, ...parts] : undefined;
  }

  #read(text: string): Readings | null {
    const word = cleanSpelling(text);
    const key = word.toLowerCase();
    const usual = { key, choice: this.#choose(word) };
    const meant = UNACCENTED.test(key) ? this.#withAccents(key) : key;
    if (meant === key) return usual.choice && { usual };
    const accented = { key: meant, choice: this.#choose(casedLike(word, meant)) };
    return this.sources.knownWords?.frequencyOf(key) ? { usual, accented } : { usual: accented };
  }

  /** `kupilem` is `kupiłem`, since that or its host is a word. `hotelem` stays, as a form of `hotel`. */
  #withAccents(key: string): string {
    const likeliest = (word: string): string =>
      this.sources.knownWords?.spellingsOf(word, true)[0]?.key ?? word;
    if (likeliest(key) !== key) return likeliest(key);
    const guess = this.rules.withAccentedEnding(key);
    const choice = guess === key ? null : this.#choose(guess);
    if (!choice?.isCut) return key;
    const { length } = lettersOf(choice.ending);
    const [typedHost, host] = [key.slice(0, -length), guess.slice(0, -length)];
    const mostFrequent = (...words: string[]): number =>
      Math.max(...words.map((word) => frequencyOf(word, this.sources)));
    const meantHost = likeliest(typedHost) === typedHost ? host : likeliest(typedHost);
    const asTyped = mostFrequent(key, typedHost === host ? key : typedHost);
    return mostFrequent(guess, host, meantHost) > asTyped ? guess : key;
  }

  #isCutHere(choice: Choice, key: string, words: readonly Neighbour[], index: number): boolean {
    const keyAt = (step: number): string => words[index + step]?.key ?? '';
    if (this.#barriers.has(`${choice.ending} ${keyAt(-1)}`)) return false;
    if (this.rules.needsEnding(keyAt(1), keyAt(2))) return true;
    const around = [words[index - 1], { key, shape: words[index].shape }, words[index + 1]];
    return this.#oddsOf(cutInContext(choice, around, 1)) > 0;
  }
}
