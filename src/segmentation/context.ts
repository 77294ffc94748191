// The decisions that depend on a segment's neighbours, put the same way for learning and for tagging.
import type { LanguageRules } from '../text/languages/rules.ts';
import { hasCapital, isWord } from '../text/shape.ts';
import type { Decision } from './corrections.ts';
import type { Segment } from './scanner.ts';

const NOTHING = { key: '', shape: '' };
/** How far back an open quotation or bracket is looked for. */
const MAX_LOOK_BACK = 100;

/** Whether a listed multiword stays whole, as the pronoun `nos` does: for certain, or open to a corpus's correction. */
export function staysWhole(segments: Segment[], index: number, rules: LanguageRules): Decision | boolean {
  const { key } = segments[index];
  const before = segments[index - 1] ?? NOTHING;
  const after = segments[index + 1] ?? NOTHING;
  const homography = rules.homography(
    before.key,
    key,
    after.key,
    segments[index].shape === 'Aa' && isWord(before),
  );
  if (rules.unaccentedContractions.has(key)) return homography === 'sure';
  // In capitals, the words are weighed as if they had none.
  const isShouted = segments[index].shape === 'AA';
  const [shapeBefore, shape, shapeAfter] = [before, segments[index], after].map((segment) =>
    isShouted && hasCapital(segment) ? 'a' : segment.shape,
  );
  // A name after the word, as in `nos Estados Unidos`, rules a homograph out.
  const precedesName = shapeAfter[0] === 'A' && !(shape === 'Aa' && shapeBefore[0] === 'A');
  if (homography === 'sure' && !precedesName) return true;
  const byRule = homography !== 'no' && !precedesName;
  return {
    byRule,
    features: [
      `a ${key} ${byRule}`,
      `b ${key} ${shape} ${shapeBefore} ${shapeAfter}`,
      `c ${key} ${before.key}`,
      `d ${key} ${after.key}`,
      `e ${key} ${after.key.slice(-1)} ${shapeAfter}`,
      `f ${key} ${after.key.slice(-2)}`,
      `g ${key} ${after.key.slice(-3)}`,
      `h ${key} ${before.key.slice(-2)}`,
    ],
  };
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

/** Whether the sentence that starts at segment `first` ends before segment `next`, where the rules are not sure. */
export function sentenceEnd(
  segments: Segment[],
  first: number,
  next: number,
  byRule: boolean,
  commonWords: ReadonlySet<string>,
): Decision {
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
