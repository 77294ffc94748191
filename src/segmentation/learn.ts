import { type RunningText, runningText } from '../annotated/running-text.ts';
import type { Sentence } from '../annotated/sentence.ts';
import { hasSpacing, withGuessedSpacing } from '../annotated/spacing.ts';
import { Tally } from '../annotated/tally.ts';
import type { Analyser } from '../morphology/analyser.ts';
import type { Abbreviations } from '../text/abbreviations.ts';
import { rulesFor, withAbbreviations } from '../text/languages/index.ts';
import type { LanguageRules } from '../text/languages/rules.ts';
import { capitalised, startsLower } from '../text/letter-case.ts';
import { SentenceRules } from '../text/sentences.ts';
import { learnCliticStyle } from './clitics.ts';
import { sentenceEnd, staysWhole } from './context.ts';
import type { Conventions } from './conventions.ts';
import { type Example, learnCorrections, type Weights } from './corrections.ts';
import { createAtomizer, endBeforeComma } from './cuts.ts';
import { listAbbreviations } from './learn-abbreviations.ts';
import { learnEndings } from './learn-endings.ts';
import { listMultiwords, withGuessedMultiwords } from './multiwords.ts';
import { Scanner, type Segment } from './scanner.ts';

/** Conventions show in this many sentences; more would only slow training down. */
const SAMPLE_SENTENCES = 15_000;
const MAX_COMMON_WORDS = 3000;
/** A stretch teaches this many times at most, however frequent it is. */
const MAX_REPEATS = 5;
const PUNCTUATED_STRETCHES = /(?<![^\0- ])(?=[^\0- ]{2})[\p{L}\p{N}]*[^\p{L}\p{N}\0- ][^\0- ]*/gu;

function sampleOf(sentences: Sentence[]): Sentence[] {
  const step = sentences.length / SAMPLE_SENTENCES;
  // In runs of a hundred, so that most sentences keep their neighbours.
  return sentences.filter((_, index) => Math.floor(index / 100) % step < 1);
}

function learnCuts({ text, placed }: RunningText, language: string): Weights {
  const atomize = createAtomizer(language);
  const starts = new Uint8Array(text.length + 1);
  for (const tokens of placed) for (const { start } of tokens) starts[start] = 1;
  const seen = new Tally();
  const examples: Example[] = [];
  for (const { 0: whole, index } of text.matchAll(PUNCTUATED_STRETCHES)) {
    const stretch = whole.slice(0, endBeforeComma(whole, 0, whole.length));
    if (seen.add(stretch) > MAX_REPEATS) continue;
    for (const { start, cut } of atomize(stretch)) {
      if (typeof cut !== 'boolean') examples.push({ ...cut, answer: starts[index + start] === 1 });
    }
  }
  return learnCorrections(examples);
}

function setsPeriodsApart(sentences: Sentence[]): boolean {
  let surplus = 0;
  for (const { tokens } of sentences) {
    for (const [index, { form, noSpaceAfter }] of tokens.entries()) {
      if (form.startsWith('..')) surplus -= form.length - 1;
      else if (form === '.' && noSpaceAfter && tokens[index + 1]?.form === '.') surplus++;
    }
  }
  return surplus > 0;
}

function learnWholeWords(segments: Segment[], { placed }: RunningText, rules: LanguageRules): Weights {
  const splitAt = new Set(placed.flat().flatMap(({ first, last, start }) => (last > first ? start : [])));
  const examples = segments.flatMap(({ isListed, start }, index) => {
    const decision = isListed && staysWhole(segments, index, rules);
    return typeof decision === 'boolean' ? [] : { ...decision, answer: !splitAt.has(start) };
  });
  return learnCorrections(examples);
}

function listCommonWords(sentences: Sentence[]): string[] {
  const forms = new Tally();
  for (const { tokens } of sentences) for (const { form } of tokens.slice(1)) forms.add(form);
  const isCommon = ([form, count]: [string, number]): boolean =>
    startsLower(form) && count > 4 * forms.of(capitalised(form));
  return forms
    .rankedBySpelling()
    .filter(isCommon)
    .slice(0, MAX_COMMON_WORDS)
    .map(([form]) => form);
}

function learnSentenceEnds(
  segments: Segment[],
  { text, placed }: RunningText,
  rules: LanguageRules,
  commonWords: Set<string>,
): Weights {
  const openings = new Set(placed.map(([{ start }]) => start));
  const isCommon = (key: string): boolean => commonWords.has(key);
  const sentenceRules = new SentenceRules(rules, { isCommon, isKnown: isCommon });
  const examples: Example[] = [];
  for (let first = 0, next = 1; next < segments.length; next++) {
    const answer = openings.has(segments[next].start);
    const isParagraphEnd = text[segments[next - 1].end] === '\n';
    const verdict = isParagraphEnd ? 'yes' : sentenceRules.verdictAt(segments, first, next);
    if (verdict === 'likely' || verdict === 'unlikely')
      examples.push({ ...sentenceEnd(segments, first, next, verdict === 'likely', commonWords), answer });
    if (answer) first = next;
  }
  return learnCorrections(examples);
}

function listSpellings(sentences: Sentence[], rules: LanguageRules): [string, string][] {
  const forms = new Set<string>();
  for (const { tokens } of sentences) for (const { form } of tokens) forms.add(form);
  const spellings = new Map<string, string>();
  for (const form of forms) {
    for (const other of rules.otherSpellings(form)) if (!forms.has(other)) spellings.set(other, form);
  }
  return [...spellings];
}

/**
 * Learns how a corpus cuts and spells its text, so that raw text can be put to a tagger in the same way. `counted` are
 * the abbreviations of a larger text.
 */
export function learnConventions(
  corpus: Sentence[],
  language: string,
  analyser?: Analyser,
  counted: Abbreviations = [],
): Conventions {
  const sample = sampleOf(corpus);
  const own = rulesFor(language);
  const abbreviations = [...new Map([...listAbbreviations(sample), ...counted])].filter(
    ([key]) => !own.abbreviations.has(key),
  );
  const rules = withAbbreviations(own, abbreviations);
  const isSpaced = hasSpacing(sample);
  const sentences = withGuessedMultiwords(
    isSpaced
      ? sample
      : sample.map((sentence) => ({ ...sentence, tokens: withGuessedSpacing(sentence.tokens) })),
    rules,
  );
  const running = runningText(sentences);
  const clitics = learnCliticStyle(sample, rules);
  const cuts = learnCuts(running, language);
  const splitsPeriods = isSpaced && setsPeriodsApart(sample);
  const multiwords = listMultiwords(sentences, rules);
  const needsContext = isSpaced || multiwords.length > 0;
  const segments = needsContext
    ? new Scanner({ clitics, cuts, splitsPeriods, multiwords }, language).scan(running.text)
    : [];
  // Guessed spacing is too rough to learn sentence ends from: there the rules decide alone.
  const commonWords = isSpaced ? listCommonWords(sentences) : [];
  return {
    clitics,
    cuts,
    splitsPeriods,
    endings: analyser && isSpaced ? learnEndings(corpus, analyser) : undefined,
    multiwords,
    wholeWords: learnWholeWords(segments, running, rules),
    sentenceEnds: isSpaced ? learnSentenceEnds(segments, running, rules, new Set(commonWords)) : {},
    abbreviations,
    commonWords,
    spellings: listSpellings(corpus, rules),
  };
}
