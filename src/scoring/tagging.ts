import { checkSameText, layOut, matchSpans, matchTokens, type Span } from '../annotated/alignment.ts';
import type { Sentence, TaggedToken } from '../annotated/sentence.ts';
import { Tally } from '../annotated/tally.ts';

export interface Agreement {
  precision: number;
  recall: number;
  f1: number;
}

/** How alike two segmentations are, by the measures of the CoNLL 2018 shared task. */
export interface SegmentationScore {
  sentences: Agreement;
  /** Written tokens: a multiword token is one. */
  tokens: Agreement;
  words: Agreement;
  /** Words with the right tag. */
  tags: Agreement;
}

export interface TaggingScore {
  /** The share of gold tokens that are cut and tagged right. */
  accuracy: number;
  /** The same among forms that training saw, and the rest; null without such tokens or a training corpus. */
  known: number | null;
  unknown: number | null;
  tokens: number;
  unknownTokens: number | null;
  /** The most frequent first. */
  tags: ({ tag: string; tokens: number } & Agreement)[];
  /** The commonest first. */
  confusions: { gold: string; given: string; tokens: number }[];
  /** Present when the system cut the text itself. */
  segmentation?: SegmentationScore;
}

export interface Comparison {
  /** The system's name, for messages. */
  name: string;
  /** Match tokens by their place in the text even if the two have the same forms. */
  byText: boolean;
  isKnown?: (form: string) => boolean;
}

const MAX_CONFUSIONS = 20;

const agreement = (shared: number, wanted: number, given: number): Agreement => ({
  precision: shared && shared / given,
  recall: shared && shared / wanted,
  f1: shared && (2 * shared) / (wanted + given),
});

const tokensOf = (sentences: Sentence[]): TaggedToken[] => sentences.flatMap(({ tokens }) => tokens);

/** A space inside a form is written as a no-break space in `word_TAG`. */
const isSameForm = (a: string, b: string): boolean =>
  a === b || a.replaceAll(' ', '\u00a0') === b.replaceAll(' ', '\u00a0');

/** `matched` holds for each gold token the system's, where the system has it. */
function countTags(
  gold: TaggedToken[],
  given: TaggedToken[],
  matched: (TaggedToken | undefined)[],
  isKnown: Comparison['isKnown'],
): TaggingScore {
  const [wantedTags, givenTags, rightTags, confusions] = [new Tally(), new Tally(), new Tally(), new Tally()];
  let [right, unknown, unknownRight] = [0, 0, 0];
  for (const { tag } of given) givenTags.add(tag);
  for (const [index, { form, tag }] of gold.entries()) {
    const answer = matched[index]?.tag;
    wantedTags.add(tag);
    if (answer === tag) {
      right++;
      rightTags.add(tag);
    } else if (answer !== undefined) confusions.add(`${tag}\t${answer}`);
    if (!isKnown || isKnown(form)) continue;
    unknown++;
    if (answer === tag) unknownRight++;
  }
  const share = (part: number, whole: number): number | null => (isKnown && whole > 0 ? part / whole : null);
  return {
    accuracy: right / gold.length,
    known: share(right - unknownRight, gold.length - unknown),
    unknown: share(unknownRight, unknown),
    tokens: gold.length,
    unknownTokens: isKnown ? unknown : null,
    tags: wantedTags
      .ranked()
      .map(([tag, tokens]) => ({ tag, tokens, ...agreement(rightTags.of(tag), tokens, givenTags.of(tag)) })),
    confusions: confusions
      .ranked()
      .slice(0, MAX_CONFUSIONS)
      .map(([pair, tokens]) => {
        const [wanted, answer] = pair.split('\t');
        return { gold: wanted, given: answer, tokens };
      }),
  };
}

/** Scores a system's sentences against gold ones, which may be cut differently. */
export function scoreTagging(
  gold: Sentence[],
  system: Sentence[],
  { name, byText, isKnown }: Comparison,
): TaggingScore {
  const [wanted, given] = [tokensOf(gold), tokensOf(system)];
  const isParallel =
    wanted.length === given.length && wanted.every(({ form }, index) => isSameForm(form, given[index].form));
  if (isParallel && !byText) return countTags(wanted, given, given, isKnown);
  const [left, right] = [layOut(gold), layOut(system)];
  checkSameText(left, right, name);
  const matches = matchTokens(left, right);
  const score = countTags(
    wanted,
    given,
    wanted.map((token) => matches.get(token)),
    isKnown,
  );
  const spans = (unit: 'sentences' | 'written'): Agreement =>
    agreement(matchSpans<Span>(left[unit], right[unit]).length, left[unit].length, right[unit].length);
  const words = (shared: number): Agreement => agreement(shared, wanted.length, given.length);
  const tags = words(Math.round(score.accuracy * wanted.length));
  return {
    ...score,
    segmentation: {
      sentences: spans('sentences'),
      tokens: spans('written'),
      words: words(matches.size),
      tags,
    },
  };
}
