import { foldDigits, INVISIBLE } from '../text/key.ts';
import { rulesFor } from '../text/languages/index.ts';
import { plainKey, shapeOf } from '../text/shape.ts';
import { createTokenizer, type Token } from '../text/tokenizer.ts';
import type { Decision } from './corrections.ts';

/** The smallest piece of a token that a corpus might set apart: a run of letters and digits, or a mark. */
export interface Atom {
  start: number;
  end: number;
  /** Whether a token starts here: certain, or open to a corpus's correction. */
  cut: boolean | Decision;
}

const ATOMS = new RegExp(`[\\p{L}\\p{N}\\p{M}${INVISIBLE}]+|[.…]{2,}|-{2,}|\`\`|''|[^]\\p{M}*`, 'gu');
/** A longer stretch is code or data, on which a corpus has nothing to say. */
const MAX_CORRECTED_LENGTH = 200;
const ADDRESS = /:\/\/|^www\.|.@./;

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

/** Returns the function that takes a stretch of text without spaces apart. Clitics are left on their words. */
export function createAtomizer(language: string): (stretch: string) => Atom[] {
  const rules = rulesFor(language);
  const settings = { language, foldDigits: false, tokenized: false };
  const tokenize = createTokenizer(settings, { ...rules, cliticCuts: () => [] });
  const partsOf = ({ text }: Token): string[] => {
    if (ADDRESS.test(text)) return [text];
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
      if (atoms[index - 1].end < atoms[index].start) continue;
      const byRule = atoms[index].cut === true;
      atoms[index].cut = { byRule, features: featuresOf(texts, index, byRule) };
    }
    return atoms;
  };
}
