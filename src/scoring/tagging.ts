import {
  checkSameText,
  layOut,
  matchSpans,
  matchTokens,
  openingOf,
  type Span,
} from '../annotated/alignment.ts';
import { tagsIn } from '../annotated/entities.ts';
import { featureColumnsOf, type Sentence, type TaggedToken } from '../annotated/sentence.ts';
import { hasSpacing } from '../annotated/spacing.ts';
import { Tally } from '../annotated/tally.ts';
import { fileError } from '../base/errors.ts';
import { type Accuracy, accuracyOf, countMarks, type Marks, type Novelty } from './accuracy.ts';
import { type Agreement, agreement, agreementByKind } from './agreement.ts';
import { type EntityScore, findMentions, type Mentions, scoreEntities } from './entities.ts';
import { type FeatureScore, scoreFeatures } from './features.ts';

/** How alike two segmentations are, by the measures of the CoNLL 2018 shared task. */
export interface SegmentationScore {
  sentences: Agreement;
  /** Written tokens: a multiword token is one. */
  tokens: Agreement;
  words: Agreement;
  /** Words with the right tag. */
  tags: Agreement;
}

export interface TaggingScore extends Partial<EntityScore>, Accuracy {
  tokens: number;
  unknownTokens: number | null;
  unlistedTokens: number | null;
  /** The system's tokens past the end of a gold that covers only the opening of its text. */
  unscoredTokens: number;
  /** The share of the gold's lemmas that are right; present when both have lemmas. */
  lemmas?: number;
  /** The two halves of tags such as `NOUN|Number=Sing`, each scored alone; present for such tags. */
  upos?: number;
  feats?: number;
  /** The same feature by feature, the gold's commonest first. */
  features?: FeatureScore[];
  /** The most frequent first. */
  tags: ({ tag: string; tokens: number } & Agreement)[];
  /** The commonest first. */
  confusions: { gold: string; given: string; tokens: number }[];
  /** Present when the system cut the text itself. */
  segmentation?: SegmentationScore;
}

export interface Scoring {
  /** The system's name, for messages. */
  name: string;
  /** Match tokens by their place in the text even if the two have the same forms. */
  byText: boolean;
  hasFeatures: boolean;
  novelty: Novelty;
}

export interface Scored {
  score: TaggingScore;
  right: Marks;
  matched: Matched;
  /** Where the tags spell entities. */
  mentions?: Mentions;
}

/** For each gold token the system's, where the system has it. */
type Matched = (TaggedToken | undefined)[];

const MAX_CONFUSIONS = 20;

const tokensOf = (sentences: Sentence[]): TaggedToken[] => sentences.flatMap(({ tokens }) => tokens);

/** A space inside a form is written as a no-break space in `word_TAG`. */
const isSameForm = (a: string, b: string): boolean =>
  a === b || a.replaceAll(' ', '\u00a0') === b.replaceAll(' ', '\u00a0');

function scoreByTag(gold: TaggedToken[], given: TaggedToken[], matched: Matched) {
  const right: string[] = [];
  const confusions = new Tally();
  for (const [index, { tag }] of gold.entries()) {
    const answer = matched[index]?.tag;
    if (answer === tag) right.push(tag);
    else if (answer !== undefined) confusions.add(`${tag}\t${answer}`);
  }
  return {
    tags: agreementByKind(right, tagsIn(gold), tagsIn(given))
      .filter(([, tokens]) => tokens > 0)
      .map(([tag, tokens, shares]) => ({ tag, tokens, ...shares })),
    confusions: confusions
      .ranked()
      .slice(0, MAX_CONFUSIONS)
      .map(([pair, tokens]) => {
        const [wanted, answer] = pair.split('\t');
        return { gold: wanted, given: answer, tokens };
      }),
  };
}

/** Among the gold tokens that have a certain part, the share whose match has the same. */
function shareAlike(
  gold: TaggedToken[],
  matched: Matched,
  partOf: (token: TaggedToken) => string | undefined,
) {
  let [wanted, alike] = [0, 0];
  for (const [index, token] of gold.entries()) {
    const [part, answer] = [partOf(token), matched[index]];
    if (part === undefined) continue;
    wanted++;
    if (answer && partOf(answer) === part) alike++;
  }
  return alike / wanted;
}

function scoreMatches(
  gold: TaggedToken[],
  given: TaggedToken[],
  matched: Matched,
  scoring: Scoring,
  mentions?: Mentions,
): Scored {
  const { novelty, hasFeatures } = scoring;
  const right = Uint8Array.from(gold, ({ tag }, index) => Number(matched[index]?.tag === tag));
  const hasLemmas = [gold, given].every((tokens) => tokens.some(({ lemma }) => lemma));
  const score: TaggingScore = {
    ...(mentions && scoreEntities(mentions)),
    ...accuracyOf(right, novelty),
    tokens: gold.length,
    unknownTokens: novelty.unknown ? countMarks(novelty.unknown) : null,
    unlistedTokens: novelty.unlisted ? countMarks(novelty.unlisted) : null,
    unscoredTokens: 0,
    ...(hasLemmas && { lemmas: shareAlike(gold, matched, ({ lemma }) => lemma) }),
    ...(hasFeatures && {
      upos: shareAlike(gold, matched, ({ tag }) => featureColumnsOf(tag).upos),
      feats: shareAlike(gold, matched, ({ tag }) => featureColumnsOf(tag).feats),
      features: scoreFeatures(gold, given, matched),
    }),
    ...scoreByTag(gold, given, matched),
  };
  return { score, right, matched, mentions };
}

/** Scores a system's sentences against gold ones, which may be cut differently, and may end sooner. */
export function scoreTagging(gold: Sentence[], system: Sentence[], scoring: Scoring): Scored {
  const [wanted, all] = [tokensOf(gold), tokensOf(system)];
  const isParallel =
    wanted.length === all.length && wanted.every(({ form }, index) => isSameForm(form, all[index].form));
  if (isParallel && !scoring.byText)
    return scoreMatches(wanted, all, all, scoring, findMentions(gold, system));
  const expected = layOut(gold);
  const found = openingOf(layOut(system), expected.text);
  checkSameText(expected, found, scoring.name);
  const given = found.written.flatMap(({ tokens }) => tokens);
  const matches = matchTokens(expected, found);
  const matched = wanted.map((token) => matches.get(token));
  const scored = scoreMatches(wanted, given, matched, scoring, findMentions(gold, system, [expected, found]));
  const spans = (unit: 'sentences' | 'written'): Agreement =>
    agreement(
      matchSpans<Span>(expected[unit], found[unit]).length,
      expected[unit].length,
      found[unit].length,
    );
  const words = (shared: number): Agreement => agreement(shared, wanted.length, given.length);
  const segmentation = {
    sentences: spans('sentences'),
    tokens: spans('written'),
    words: words(matches.size),
    tags: words(countMarks(scored.right)),
  };
  return { ...scored, score: { ...scored.score, unscoredTokens: all.length - given.length, segmentation } };
}

/** Refuses a gold corpus that cannot be turned into plain text. */
export function checkSpacing(gold: Sentence[], name: string): void {
  if (hasSpacing(gold)) return;
  const problem = 'no spacing marks (SpaceAfter=No), so its text cannot be rebuilt';
  throw fileError(name, `${problem}. Leave out \`plainText\`.`);
}
