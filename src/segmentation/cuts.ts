import { foldDigits, INVISIBLE, plainKey } from '../text/key.ts';
import { rulesFor } from '../text/languages/index.ts';
import type { LanguageRules } from '../text/languages/rules.ts';
import { casedLike } from '../text/letter-case.ts';
import { shapeOf } from '../text/shape.ts';
import { kindOf } from '../text/token-kinds.ts';
import { createTokenizer, type Token } from '../text/tokenizer.ts';
import type { Decision } from './corrections.ts';

/** The smallest piece of a token that a corpus might set apart: a run of letters and digits, or a mark. */
export interface Atom {
  start: number;
  end: number;
  /** Whether a token starts here: certain, or open to a corpus's correction. */
  cut: boolean | Decision;
}

const ATOMS = new RegExp(
  `[\\p{L}\\p{N}\\p{M}${INVISIBLE}]+(?:_[\\p{L}\\p{N}\\p{M}${INVISIBLE}]+)*|[.…]{2,}|-{2,}|\`\`|''|[^]\\p{M}*`,
  'gu',
);
/** A longer stretch is code or data, on which a corpus has nothing to say. */
const MAX_CORRECTED_LENGTH = 200;
const BRACKET = /^[()[\]{}]$/;
const DIGITS = /^\d+$/;
const RANGE = /^(?:\d{1,4}-\d{1,3}|\d{4}-\d{4})$/;
const SHORT_LETTERS = /^\p{L}{1,2}$/u;
const RUN_ON = /\p{Ll}{3}[.!?]\p{Lu}/u;

function featuresOf(texts: string[], right: number, byRule: boolean): string[] {
  const around = [-2, -1, 0, 1].map((offset) => texts[right + offset] ?? '');
  const [s1, s2, s3, s4] = around.map(shapeOf);
  const [k1, k2, k3, k4] = around.map((text) => foldDigits(plainKey(text)));
  const rule = byRule ? '|' : '=';
  return [
    `a ${s2}${rule}${s3}`,
    `b ${s1} ${s2}${rule}${s3}`,
    `c ${s2}${rule}${s3} ${s4}`,
    `d ${s1} ${s2}${rule}${s3} ${s4}`,
    `e ${k2}${rule}${k3}`,
    `f ${k1} ${k2}${rule}${s3}`,
    `g ${s2}${rule}${k3} ${k4}`,
    `h ${k1} ${s1} ${k2}${rule}${k3} ${s3}`,
    `i ${k2} ${s2}${rule}${k3} ${k4} ${s4}`,
  ];
}

/** Whether the cut before an atom is beyond a corpus's correction. Few examples would teach it to glue at random. */
function isCertain(texts: string[], right: number): boolean {
  if ([texts[right - 1], texts[right]].some((text) => BRACKET.test(text) || kindOf(text))) return true;
  return [right - 1, right].some(
    (stop) => texts[stop].length === 1 && RUN_ON.test(texts.slice(Math.max(0, stop - 1), stop + 2).join('')),
  );
}

/** The end of the run such as `1230-1250` or `p.n.e` that starts at an atom: like pieces around one mark. */
function endOfRun(texts: string[], start: number): number {
  const mark = texts[start + 1];
  const piece = mark === '.' && SHORT_LETTERS.test(texts[start]) ? SHORT_LETTERS : DIGITS;
  let end = start;
  while (piece.test(texts[end]) && texts[end + 1] === mark && piece.test(texts[end + 2] ?? '')) end += 2;
  return end;
}

/** Gives all cuts within such a run one decision, which is the same for every run of its kind. */
function cutRunsAlike(atoms: Atom[], texts: string[], rules: LanguageRules): void {
  for (let start = 0, end = 0; start < atoms.length; start = Math.max(end, start + 1)) {
    end = endOfRun(texts, start);
    const cut = atoms[start + 1]?.cut;
    if (end === start || typeof cut === 'boolean') continue;
    const { byRule } = cut;
    const own = texts.slice(start, end + 1);
    const piece = DIGITS.test(own[0]) ? '9' : casedLike(own[0][0], 'x');
    // Dates, decimals and telephone numbers differ by their digits, and a listed abbreviation is frequent enough to teach.
    const standsAlone =
      piece === '9' ? !RANGE.test(own.join('')) : rules.abbreviations.has(plainKey(own.join('')));
    const run = standsAlone ? own : [piece, own[1], piece];
    const decision = { byRule, features: [1, 2].flatMap((right) => featuresOf(run, right, byRule)) };
    // The tokeniser may have kept a last period with the rest.
    const last = own[1] === '.' && texts[end + 1] === '.' && !byRule ? end + 1 : end;
    for (const atom of atoms.slice(start + 1, last + 1))
      if (typeof atom.cut !== 'boolean' && atom.cut.byRule === byRule) atom.cut = decision;
  }
}

/** Where a stretch ends without its last comma, which is a token in any corpus. After a period, it is evidence. */
export const endBeforeComma = (text: string, start: number, end: number): number =>
  end - start > 1 && text[end - 1] === ',' && text[end - 2] !== '.' ? end - 1 : end;

/** Returns the function that takes a stretch of text without spaces apart. Clitics are left on their words. */
export function createAtomizer(language: string): (stretch: string) => Atom[] {
  const rules = rulesFor(language);
  const settings = { language, foldDigits: false, tokenized: false };
  const tokenize = createTokenizer(settings, { ...rules, cliticCuts: () => [] });
  const partsOf = ({ text }: Token): string[] => {
    if (kindOf(text)) return [text];
    const [firstClitic = text.length + 1] = rules.cliticCuts(text);
    const parts = text.slice(0, firstClitic - 1).match(ATOMS) ?? [''];
    parts[parts.length - 1] += text.slice(firstClitic - 1);
    return parts;
  };
  return (stretch) => {
    const atoms: Atom[] = [];
    const texts: string[] = [];
    for (const token of tokenize(stretch)) {
      let start = token.start;
      for (const part of partsOf(token)) {
        atoms.push({ start, end: start + part.length, cut: start === token.start });
        texts.push(part);
        start += part.length;
      }
    }
    if (stretch.length > MAX_CORRECTED_LENGTH) return atoms;
    for (let index = 1; index < atoms.length; index++) {
      if (atoms[index - 1].end < atoms[index].start || isCertain(texts, index)) continue;
      const byRule = atoms[index].cut === true;
      atoms[index].cut = { byRule, features: featuresOf(texts, index, byRule) };
    }
    cutRunsAlike(atoms, texts, rules);
    return atoms;
  };
}
