// A system's errors in their context, grouped so that those of one cause stand together.
import { type EntitySpan, matchEntities } from '../annotated/entities.ts';
import { createQuoter, type Quotation } from '../annotated/running-text.ts';
import { featureColumnsOf, type Sentence } from '../annotated/sentence.ts';
import { Tally } from '../annotated/tally.ts';
import type { Mention, Mentions } from './entities.ts';
import { featuresOf } from './features.ts';
import type { Scored } from './tagging.ts';

export interface ErrorCase extends Quotation {
  /** Where its sentence starts in the gold. */
  line?: number;
  /** The tags or the lemmas in full, or for `bounds` the two texts. Null where one side has none. */
  gold: string | null;
  given: string | null;
  confidence?: number;
}

export interface ErrorGroup {
  kind: 'tag' | 'lemma' | 'cut' | 'entity' | 'bounds';
  /** What differs: a tag, some features, an ending or an entity's type. */
  gold: string | null;
  given: string | null;
  count: number;
  /** Those of the commonest word first. */
  cases: ErrorCase[];
}

type Difference = [gold: string | null, given: string | null];
type Found = { kind: ErrorGroup['kind']; difference: Difference; found: ErrorCase };

/** In characters, on each side. */
const CONTEXT = 60;
/** Two lemmas that share less of their start are different words. */
const MIN_STEM = 2;

/** Returns the function that quotes tokens with the whole words around them. */
function createCiter(): (sentence: Sentence, span: Omit<EntitySpan, 'type'>) => Quotation {
  const quoters = new WeakMap<Sentence, ReturnType<typeof createQuoter>>();
  return (sentence, { first, last }) => {
    const quote = quoters.get(sentence) ?? createQuoter(sentence);
    quoters.set(sentence, quote);
    const { before, text, after } = quote(first, last);
    return {
      before: before.length > CONTEXT ? before.slice(-CONTEXT).replace(/^\S*/, '…') : before,
      text,
      after: after.length > CONTEXT ? after.slice(0, CONTEXT).replace(/\S*$/, '…') : after,
    };
  };
}

/** Of two tags with features: the parts of speech or, if those are alike, the features that are not. */
function featureDifference(gold: string, given: string): Difference {
  const [wanted, found] = [gold, given].map((tag) => featureColumnsOf(tag).upos);
  if (wanted !== found) return [wanted, found];
  const only = (tag: string, other: string): string | null =>
    featuresOf(tag)
      .filter((pair) => !featuresOf(other).includes(pair))
      .join('|') || null;
  return [only(gold, given), only(given, gold)];
}

function lemmaDifference(gold: string, given: string | null): Difference {
  if (given === null) return ['any', null];
  const [wanted, found] = [gold.toLowerCase(), given.toLowerCase()];
  if (wanted === found)
    return [gold === wanted ? 'lower case' : 'capitals', given === found ? 'lower case' : 'capitals'];
  let stem = 0;
  while (wanted[stem] === found[stem]) stem++;
  const endingOf = (lemma: string): string => (lemma.length > stem ? `-${lemma.slice(stem)}` : 'no ending');
  return stem < MIN_STEM ? [wanted, found] : [endingOf(wanted), endingOf(found)];
}

function* wordErrors(gold: Sentence[], { matched, score }: Scored): Generator<Found> {
  const cite = createCiter();
  let place = 0;
  for (const sentence of gold) {
    for (const [index, { tag, lemma }] of sentence.tokens.entries()) {
      const answer = matched[place++];
      const caseOf = (wanted: string, given: string | null, confidence?: number): ErrorCase => ({
        line: sentence.line,
        ...cite(sentence, { first: index, last: index }),
        gold: wanted,
        given,
        confidence,
      });
      if (!answer) {
        yield { kind: 'cut', difference: [featureColumnsOf(tag).upos, null], found: caseOf(tag, null) };
        continue;
      }
      if (answer.tag !== tag) {
        const difference: Difference = score.features
          ? featureDifference(tag, answer.tag)
          : [tag, answer.tag];
        yield { kind: 'tag', difference, found: caseOf(tag, answer.tag, answer.confidence) };
      }
      if (score.lemmas !== undefined && lemma !== undefined && answer.lemma !== lemma) {
        const given = answer.lemma ?? null;
        yield { kind: 'lemma', difference: lemmaDifference(lemma, given), found: caseOf(lemma, given) };
      }
    }
  }
}

/** For each of `mentions`, the first of `others` that overlaps it. Both lists rise. */
function overlapsOf(mentions: Mention[], others: Mention[]): (Mention | undefined)[] {
  let next = 0;
  return mentions.map(({ first, last }) => {
    while (others[next]?.last < first) next++;
    return others[next]?.first <= last ? others[next] : undefined;
  });
}

function* entityErrors({ wanted, given, sentences }: Mentions): Generator<Found> {
  const cite = createCiter();
  const right = new Set(matchEntities(wanted, given));
  for (const [at, other] of overlapsOf(wanted, given).entries()) {
    const { type, first, last, sentence, own } = wanted[at];
    if (right.has(wanted[at])) continue;
    const difference: Difference = [type, other?.type ?? null];
    const found = { line: sentence.line, ...cite(sentence, own), gold: type, given: difference[1] };
    if (!other || (other.first === first && other.last === last)) yield { kind: 'entity', difference, found };
    else
      yield {
        kind: 'bounds',
        difference,
        found: { ...found, gold: found.text, given: cite(other.sentence, other.own).text },
      };
  }
  let next = 0;
  for (const [at, other] of overlapsOf(given, wanted).entries()) {
    const { type, first, sentence, own } = given[at];
    while (sentences[next + 1]?.start <= first) next++;
    const found = { line: sentences[next].line, ...cite(sentence, own), gold: null, given: type };
    if (!other) yield { kind: 'entity', difference: [null, type], found };
  }
}

function byWord(cases: ErrorCase[]): ErrorCase[] {
  const words = new Tally();
  for (const { text } of cases) words.add(text.toLowerCase());
  const ranks = new Map(words.ranked().map(([word], rank) => [word, rank]));
  const rankOf = ({ text }: ErrorCase): number => ranks.get(text.toLowerCase()) ?? 0;
  return cases.toSorted((a, b) => rankOf(a) - rankOf(b));
}

/** The commonest first. */
export function listErrors(gold: Sentence[], scored: Scored): ErrorGroup[] {
  const groups = new Map<string, ErrorGroup>();
  const all = scored.mentions ? entityErrors(scored.mentions) : wordErrors(gold, scored);
  for (const { kind, difference, found } of all) {
    const key = JSON.stringify([kind, difference]);
    const group = groups.get(key) ?? { kind, gold: difference[0], given: difference[1], count: 0, cases: [] };
    group.count = group.cases.push(found);
    groups.set(key, group);
  }
  return [...groups.values()]
    .map((group) => ({ ...group, cases: byWord(group.cases) }))
    .sort((a, b) => b.count - a.count);
}

/** In words, on a terminal and in a page alike. */
export function titleOf({ kind, gold, given }: ErrorGroup): string {
  if (kind === 'cut') return `${gold} cut differently`;
  if (kind === 'bounds') return `${gold} with other bounds${given === gold ? '' : `, as ${given}`}`;
  const what = kind === 'lemma' ? 'lemma: ' : '';
  if (gold === null) return `${given} where the gold has none`;
  return given === null ? `${what}${gold} missed` : `${what}${gold} given as ${given}`;
}

/** What a case adds to its group's title. */
export function detailOf(group: ErrorGroup, { gold, given }: ErrorCase): string {
  if (group.kind === 'bounds') return `given ${given}`;
  return given === null || (gold === group.gold && given === group.given) ? '' : `${gold} → ${given}`;
}
