import { plainKey } from './key.ts';

/**
 * Whether an abbreviation's period may also end a sentence:
 * - `leading`: hardly ever, since a name or a number follows (`Sr.`, `ul.`);
 * - `closing`: as well as any other period (`etc.`, `r.`);
 * - `doubtful`: before a common word, since it may be a word itself or there is little evidence (`lek.`);
 * - `numbered`: a word, which is an abbreviation only before a number (`mar. 2020`).
 */
export type AbbreviationKind = 'leading' | 'closing' | 'doubtful' | 'numbered';

/** Keys without their last period, as files store them. */
export type Abbreviations = [key: string, kind: AbbreviationKind][];

/** Whether the tokeniser can tell, with no context, that a period is this word's. */
export const holdsPeriod = (kind?: AbbreviationKind): boolean => kind === 'leading' || kind === 'closing';

const WRITTEN = /^\p{L}[\p{L}\p{M}\d.-]{0,30}$/u;

/** Those of an entry in a user's list, such as `fls`, `m.in.` or `sp. z o.o.`; nothing if it is something else. */
export function abbreviationsIn(entry: string): Abbreviations | undefined {
  const words = plainKey(entry).replaceAll('"', '').match(/\S+/g) ?? [];
  const shortened = words.length > 1 ? words.filter((word) => word.endsWith('.')) : words;
  if (!words.every((word) => WRITTEN.test(word)) || (words.length > 0 && shortened.length === 0))
    return undefined;
  return shortened.map((word) => [word.replace(/\.$/, ''), 'leading']);
}

/** How a text uses a word. */
export interface PeriodCounts {
  uses: number;
  /** Of those, before a period. */
  periods: number;
  /** Of those, where the period is known to end a sentence, as at a paragraph's end. */
  ends: number;
}

const CANDIDATE = /^\p{L}{1,6}$/u;
/** A longer word that ends both sentences and paragraphs is only a formula's last, as names in a list are. */
const MAX_CLOSING_LENGTH = 4;
/** An abbreviation is sometimes written without its period. */
const ABBREVIATION_SHARE = 0.9;
/** The log-likelihood ratio that counts as evidence. */
const MIN_EVIDENCE = 6;

const logLikelihood = (hits: number, tries: number, share: number): number =>
  hits * Math.log(share) + (tries - hits) * Math.log(1 - share);

/**
 * Whether a word is an abbreviation, by its counts against those of `all` words. As in Punkt (Kiss and Strunk 2006),
 * it is short and nearly always has a period. One that is also a word shows by periods that never end a paragraph.
 */
export function kindByCounts(
  key: string,
  own: PeriodCounts,
  all: PeriodCounts,
): AbbreviationKind | undefined {
  if (!CANDIDATE.test(key)) return undefined;
  const { uses, periods, ends } = own;
  const usualShare = all.periods / all.uses;
  const evidence =
    logLikelihood(periods, uses, ABBREVIATION_SHARE) - logLikelihood(periods, uses, usualShare);
  const isBound = periods >= 0.7 * uses && evidence >= MIN_EVIDENCE + key.length;
  const expectedEnds = (periods * all.ends) / all.periods;
  const seldomEnds = ends <= 0.05 * expectedEnds;
  if (isBound && seldomEnds) return expectedEnds >= 3 ? 'leading' : 'doubtful';
  if (isBound && ends < 0.25 * expectedEnds) return 'doubtful';
  if (isBound) return key.length <= MAX_CLOSING_LENGTH && ends < 0.5 * periods ? 'closing' : undefined;
  return seldomEnds && expectedEnds >= MIN_EVIDENCE + key.length ? 'doubtful' : undefined;
}
