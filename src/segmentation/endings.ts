// Segments that a corpus cuts off inside a run of letters, as NKJP does in `robił` `em` and `zrobił` `by` `m`.
import { CUT } from '../annotated/lexicon/lexicon.ts';
import { Memo } from '../base/memo.ts';
import type { Analyser } from '../morphology/analyser.ts';
import type { LanguageRules } from '../text/languages/rules.ts';
import { shapeOf } from '../text/shape.ts';
import type { Endings } from './conventions.ts';
import { correctedBy, type Decision } from './corrections.ts';

const ONLY_LETTERS = /^\p{L}{2,}$/u;
/** A verdict on a word alone that is weaker than these log-odds is left to context. */
const DOUBT = 1.5;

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

/** Cuts words into a host and the segments of its ending. */
export class EndingCutter {
  readonly #choices: Memo<Choice | null>;
  readonly #rules: LanguageRules;
  readonly #barriers: Set<string>;
  readonly #oddsOf: (decision: Decision) => number;

  constructor(endings: Endings, analyser: Analyser, rules: LanguageRules) {
    this.#rules = rules;
    this.#choices = new Memo(createChooser(endings, analyser));
    this.#barriers = new Set(endings.barriers);
    this.#oddsOf = correctedBy(endings.contexts);
  }

  /** The parts that spell the word at `index`, if it is cut there. */
  cut(words: readonly (Neighbour & { text: string })[], index: number): string[] | undefined {
    const { text } = words[index];
    const choice = this.#choices.get(text);
    if (!choice || (choice.isOpen && !this.#isCutHere(choice, words, index))) return undefined;
    let end = text.length - lettersOf(choice.ending).length;
    const parts = [text.slice(0, end)];
    for (const { length } of choice.ending.split(CUT).slice(1)) {
      parts.push(text.slice(end, end + length));
      end += length;
    }
    return parts;
  }

  #isCutHere(choice: Choice, words: readonly Neighbour[], index: number): boolean {
    const keyAt = (step: number): string => words[index + step]?.key ?? '';
    if (this.#barriers.has(`${choice.ending} ${keyAt(-1)}`)) return false;
    return (
      this.#rules.needsEnding(keyAt(1), keyAt(2)) || this.#oddsOf(cutInContext(choice, words, index)) > 0
    );
  }
}
