// The decisions that depend on a segment's neighbours, put the same way for learning and for tagging.
import type { LanguageRules } from '../text/languages/rules.ts';
import { endsSentence } from '../text/sentences.ts';
import type { Decision } from './corrections.ts';
import type { Segment } from './scanner.ts';

const NOTHING = { key: '', shape: '' };
/** How far back an open quotation or bracket is looked for. */
const MAX_LOOK_BACK = 100;

/** Whether a listed multiword stays whole, as the pronoun `nos` does. */
export function staysWhole(segments: Segment[], index: number, rules: LanguageRules): Decision {
  const { key, shape } = segments[index];
  const before = segments[index - 1] ?? NOTHING;
  const after = segments[index + 1] ?? NOTHING;
  // A name after the word, as in `nos Estados Unidos`, rules a homograph out.
  const byRule = after.shape[0] !== 'A' && rules.isHomograph(before.key, key, after.key);
  return {
    byRule,
    features: [
      `a ${key} ${byRule}`,
      `b ${key} ${shape} ${before.shape} ${after.shape}`,
      `c ${key} ${before.key}`,
      `d ${key} ${after.key}`,
      `e ${key} ${after.key.slice(-1)} ${after.shape}`,
      `f ${key} ${after.key.slice(-2)}`,
      `g ${key} ${after.key.slice(-3)}`,
      `h ${key} ${before.key.slice(-2)}`,
    ],
  };
}

const isWord = ({ shape }: Pick<Segment, 'shape'>): boolean =>
  shape === 'a' || shape[0] === 'A' || shape === '9';

/** Rules most places out at a glance: a lower-case word follows another, or the sentence plainly goes on. */
export function mayEndSentence(last: Segment, next: Segment, rules: LanguageRules): boolean {
  if (last.end === next.start) return last.key === '.' && next.shape === 'Aa';
  if (last.shape === ',' || (next.shape === 'a' && isWord(last))) return false;
  return last.shape !== 'a' || !rules.linkingWords.has(last.key);
}

/** What the sentence so far holds: an open quotation or bracket, a comma, any lower-case word. */
function stateOf(segments: Segment[], first: number, next: number): string {
  let isQuoted = false;
  let depth = 0;
  let hasComma = false;
  let hasLower = false;
  for (let index = Math.max(first, next - MAX_LOOK_BACK); index < next; index++) {
    const { shape } = segments[index];
    if (shape === 'a') hasLower = true;
    else if (shape === ',') hasComma = true;
    else if (shape === '"') isQuoted = !isQuoted;
    else if (shape === '(') depth++;
    else if (shape === ')') depth--;
  }
  return `${isQuoted ? 'q' : ''}${depth > 0 ? 'b' : ''}${hasComma ? 'c' : ''}${hasLower ? 'l' : ''}`;
}

/** Whether the sentence that starts at segment `first` ends before segment `next`. */
export function sentenceEnd(
  segments: Segment[],
  first: number,
  next: number,
  rules: LanguageRules,
  commonWords: ReadonlySet<string>,
): Decision {
  const byRule = endsSentence(segments, first, next, rules);
  const classOf = (segment: Pick<Segment, 'key' | 'shape'>): string =>
    segment.shape[0] === 'A' && commonWords.has(segment.key) ? `${segment.shape}+` : segment.shape;
  const earlier = next - 2 >= first ? segments[next - 2] : NOTHING;
  const [last, opening, second = NOTHING] = [segments[next - 1], segments[next], segments[next + 1]];
  const left = `${byRule ? '|' : '='}${classOf(last)}`;
  const right = classOf(opening);
  const place = `${left}${last.end === opening.start ? '~' : ' '}${right}`;
  const length = 32 - Math.clz32(next - first);
  const state = stateOf(segments, first, next);
  return {
    byRule,
    features: [
      `a ${place}`,
      `b ${classOf(earlier)} ${place}`,
      `c ${place} ${classOf(second)}`,
      `d ${last.key} ${right}`,
      `e ${left} ${opening.key} ${opening.shape}`,
      `f ${opening.key} ${opening.shape} ${second.shape}`,
      `g ${earlier.key} ${left}`,
      `h ${right} ${second.key}`,
      `i ${place} ${length}`,
      `j ${left} ${state}`,
      `k ${right} ${state} ${length} ${byRule}`,
    ],
  };
}
