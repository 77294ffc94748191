// Raised text is an exponent, the ending of an ordinal or an abbreviation, or else a note on the sentence.
import type { Prose } from './prose.ts';

const PLAIN = '0123456789+-−–=()abcdefghijklmnoprstuvwxyz';
const RAISED = '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ';
/** Enough of the text before to tell what is raised. */
const BASE_LENGTH = 8;
const ORDINAL_MARKS: Record<string, string> = { o: 'º', a: 'ª', os: 'ºs', as: 'ªs' };

const STYLING = /''+|<\/?(?:small|[biu])>/gi;
const POWER_OR_CHARGE = /^(?:[-−–+]?\d+|\d*[-−–+])$/;
const MARK = /^[ºª°]s?$/;
/** Any other lone Latin letter is a variable. */
const ENDING = /^(?![b-df-np-z]$)\p{Ll}{1,3}$/u;
/** A number, or the start of an abbreviation such as `n.º`, `Prof.ª` or `Mme`. */
const STEM = /(?:\d|(?<!\p{L})(?:[IVXLC]+|[nN]|M|[DS]ra?|Prof|Eng|Arq|Ex|Il|[LS]t?|Rev))\.?$/u;
const FORMULA = /^(?!.*\p{L}{3})[-−–+=()\p{L}\d.,/* ]+$/u;
/** A number, a bracket or a variable. */
const OPERAND = /(?:[\d)]|(?<!\p{L})\p{L})$/u;

function raise(text: string): string {
  const raised = [...text].map((character) => RAISED[PLAIN.indexOf(character)]);
  return raised.every(Boolean) ? raised.join('') : `^${text}`;
}

function shown(text: string, base: string): string | undefined {
  if (POWER_OR_CHARGE.test(text)) return raise(text);
  if (MARK.test(text)) return text;
  if (ENDING.test(text) && STEM.test(base)) return ORDINAL_MARKS[text] ?? text;
  return FORMULA.test(text) && OPERAND.test(base) ? raise(text) : undefined;
}

/** Keeps 10<sup>6</sup> from reading as 106, and a note from becoming part of the word before it. */
export function writeSuperscript(prose: Prose, wikitext: string): void {
  const text = shown(
    wikitext.replace(STYLING, '').replaceAll('&minus;', '−').trim(),
    prose.tail(BASE_LENGTH),
  );
  if (text) prose.write(text);
  else prose.gap();
}
