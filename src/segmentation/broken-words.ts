// Words that a printer broke at a line's end: `medi-⏎das`.
import { withoutAccents } from '../text/accents.ts';
import { plainKey } from '../text/key.ts';
import type { LanguageRules } from '../text/languages/rules.ts';
import { startsCapital, startsLower } from '../text/letter-case.ts';
import { frequencyOf, type WordSources } from './vocabulary.ts';

/** Portuguese and Polish repeat a word's own hyphen on the next line. */
const BREAKS = /([-\u2010\u00ad])[ \t]*(?:\r\n?|\n)[ \t]*([-\u2010])?(?=[\p{L}\d])/gu;
const LAST_PART = /(?:[\p{L}\p{M}\d]+[-\u2010])*[\p{L}\p{M}\d]+$/u;
const FIRST_PART = /^[\p{L}\p{M}\d]+(?:[-\u2010][\p{L}\p{M}\d]+)*/u;
const MAX_PART_LENGTH = 40;
const MIN_PART_LETTERS = 4;
/** How often a verb has a given clitic, against its own frequency. */
const CLITIC_SHARE = 0.01;

/** A text with such words put together. */
export interface JoinedText {
  text: string;
  /** Where the character at an offset was. */
  sourceOf(offset: number): number;
}

type Mending = 'join' | 'keep hyphen' | 'leave';

function mendingOf(left: string, right: string, rules: LanguageRules, sources: WordSources): Mending {
  const frequency = (word: string): number => frequencyOf(plainKey(word), sources);
  // Only the parts at the break matter in `segunda-fei-⏎ra`.
  const [head, tail] = [left.replace(/.*[-\u2010]/, ''), right.replace(/[-\u2010].*/, '')];
  if (/\d/.test(head.slice(-1) + tail[0]) || (startsCapital(tail) && startsLower(head.slice(-1))))
    return 'keep hyphen';
  const compound = frequency(`${left}-${right}`);
  const joined = Math.max(frequency(left + right), compound ? 0 : frequency(head + tail));
  const cuts = rules.cliticCuts(`${left}-${right}`);
  const verb = cuts.includes(left.length + 1) ? left.slice(0, cuts[0] - 1) : '';
  // `de-⏎las` and `se-⏎los` hold no verb.
  const isVerb = verb.length > 2 || verb !== withoutAccents(verb);
  const hyphenated = isVerb ? CLITIC_SHARE * frequency(verb) : compound;
  if (joined > 0 || hyphenated > 0) return joined >= hyphenated ? 'join' : 'keep hyphen';
  if (rules.coordinators.has(right)) return 'leave';
  const isWord = (part: string, letters: number): boolean => part.length >= letters && frequency(part) > 0;
  const isAcronym = head.length > 1 && head === head.toUpperCase() && startsLower(tail);
  // Short words are also syllables, unless the compound has further hyphens.
  const letters = head === left && tail === right ? MIN_PART_LETTERS : 1;
  const isCompound = rules.opensCompound(plainKey(head))
    ? isWord(tail, 3) || tail.length > 6
    : isWord(head, letters) && isWord(tail, letters);
  return isCompound || isAcronym || isVerb ? 'keep hyphen' : 'join';
}

/** Takes out the line break of each broken word, and its hyphen too unless the vocabulary says that it belongs. */
export function joinBrokenWords(
  source: string,
  rules: LanguageRules,
  sources: WordSources,
): JoinedText | undefined {
  let text = '';
  let copied = 0;
  /** Where the text resumes after each cut, and how much has been cut by then. */
  const seams: number[] = [];
  const shifts: number[] = [];
  for (const { 0: gap, 1: hyphen, 2: repeated, index } of source.matchAll(BREAKS)) {
    const end = index + gap.length;
    const [left] = LAST_PART.exec(source.slice(Math.max(0, index - MAX_PART_LENGTH), index)) ?? [];
    const [right] = FIRST_PART.exec(source.slice(end, end + MAX_PART_LENGTH)) ?? [];
    if (!left || !right) continue;
    const mending = repeated
      ? 'keep hyphen'
      : hyphen === '\u00ad'
        ? 'join'
        : mendingOf(left, right, rules, sources);
    if (mending === 'leave') continue;
    text += source.slice(copied, mending === 'join' || repeated ? index : index + 1);
    copied = repeated ? end - 1 : end;
    seams.push(text.length);
    shifts.push(copied - text.length);
  }
  if (seams.length === 0) return undefined;
  return {
    text: text + source.slice(copied),
    sourceOf(offset) {
      let [low, high] = [0, seams.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (seams[middle] <= offset) low = middle + 1;
        else high = middle;
      }
      return offset + (shifts[low - 1] ?? 0);
    },
  };
}
