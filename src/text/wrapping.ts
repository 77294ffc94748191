// Prose that an editor or a mailer broke into lines of one width.

export interface Wrapping {
  /** The length of a full line. */
  width: number;
  /** A line was broken if the next word would have made it this long. */
  reach: number;
}

/** Every line break but a blank line's is inside a paragraph. */
export const ALL_LINES: Wrapping = { width: Number.POSITIVE_INFINITY, reach: 0 };

export const MAX_WIDTH = 160;
const MIN_WIDTH = 36;
const MIN_BREAKS = 3;
const MAX_HELD = 2 ** 18;
/** Of the width. Some programs count bytes, and some even the lines out. */
const SLACK = 0.15;
const STOPPED = /[.!?…:]["'”’»)\]]*$/;
const SENTENCE_STARTS = /(?:^\s*|[.!?…]["'”’»)\]]*\s+)["'“„«(—–\- ]{0,3}\p{Lu}/gu;
const LOWER_CASE = /^\s*\p{Ll}/u;
const HYPHENATED = /[\p{L}\p{M}\d][-\u2010\u00ad]$/u;
const LINE_END = /(\r\n?|\n)/;

const lastLineStart = (text: string): number => Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1;

const lengthWithNextWord = (line: string, next: string): number =>
  line.length + 1 + next.trimStart().search(/\s|$/);

const isStopped = (line: string): boolean => STOPPED.test(line.slice(-8));

/** Verse and lists break where a clause ends, which wrapping does only by chance. */
function breaksAtClauses(lines: string[]): boolean {
  const count = lines.filter((line) => /[,;]$/.test(line)).length;
  return count >= MIN_BREAKS && count > lines.length / 2;
}

/**
 * How the prose that starts so is wrapped, if it is: lines end within sentences, and only where they are full.
 * Lists of words or of tokenised sentences start no sentence with a capital.
 */
export function findWrapping(sample: string): Wrapping | undefined {
  const lines = sample.split(/\r\n?|\n/).map((line) => line.trimEnd());
  const breaks = [...lines.keys()].filter((at) => lines[at] && lines[at + 1]);
  const within = breaks.filter((at) => !isStopped(lines[at]) && LOWER_CASE.test(lines[at + 1]));
  if (within.length < MIN_BREAKS || breaksAtClauses(within.map((at) => lines[at]))) return undefined;
  // A long address overruns the width.
  const lengths = breaks.map((at) => lines[at].length).sort((a, b) => a - b);
  const width = lengths[Math.floor(0.98 * (lengths.length - 1))];
  if (width < MIN_WIDTH || width > MAX_WIDTH) return undefined;
  const fullAmong = (some: number[]): number[] =>
    some
      .map((at) => lengthWithNextWord(lines[at], lines[at + 1]))
      .filter((length) => length > (1 - SLACK) * width);
  const full = fullAmong(within);
  // Short lines, such as those of a dialogue, say nothing either way.
  if (full.length < Math.max(0.9 * within.length, fullAmong(breaks).length / 3)) return undefined;
  if ((sample.match(SENTENCE_STARTS)?.length ?? 0) < within.length / 8) return undefined;
  // Where blank lines part the paragraphs, no short line has text below it, and a line need not be quite full.
  const short = breaks.filter((at) => lengthWithNextWord(lines[at], lines[at + 1]) < (1 - 2 * SLACK) * width);
  return { width, reach: short.length < 0.02 * breaks.length ? width / 2 : Math.min(width + 1, ...full) };
}

function goesOn(line: string, next: string, { width, reach }: Wrapping): boolean {
  if (!line || !next.trim() || line.length > 2 * width) return false;
  const length = lengthWithNextWord(line, next);
  const isFull = length >= reach && line.length <= (1 + SLACK) * width;
  return isFull || (length > width / 2 && !isStopped(line) && LOWER_CASE.test(next));
}

/** Puts what `join` gives in the place of each line break inside a paragraph, and of the spaces around it. */
export function unwrap(
  text: string,
  wrapping: Wrapping,
  join: (gap: string, followsHyphen: boolean) => string,
): string {
  const pieces = text.split(LINE_END);
  let unwrapped = '';
  let indent = 0;
  for (let at = 0; at < pieces.length; at += 2) {
    const [written, lineEnd = '', next = ''] = [pieces[at], pieces[at + 1], pieces[at + 2]];
    const line = written.trimEnd();
    if (goesOn(line, next, wrapping)) {
      const nextIndent = next.search(/\S/);
      const gap = written.slice(line.length) + lineEnd + next.slice(0, nextIndent);
      unwrapped += line.slice(indent) + join(gap, HYPHENATED.test(line.slice(-3)));
      indent = nextIndent;
    } else {
      unwrapped += written.slice(indent) + lineEnd;
      indent = 0;
    }
  }
  return unwrapped;
}

/** A line break after a hyphen is left, for the vocabulary to judge. */
const asSpaces = (gap: string, followsHyphen: boolean): string =>
  followsHyphen ? gap : ' '.repeat(gap.length);

/** Unwraps a stream with spaces for the line breaks, so that offsets stay true. */
export async function* unwrapInPlace(
  text: AsyncIterable<string>,
  wrapping: Wrapping,
): AsyncGenerator<string> {
  // Whether a line goes on is told by the next, so the last whole one waits with what follows it.
  let held = '';
  for await (const piece of text) {
    held += piece;
    const isSettled = held.length > MAX_HELD || /\n\r?\n$/.test(held.slice(-3));
    const whole = isSettled ? held : held.slice(0, lastLineStart(held.slice(0, -1)));
    const done = isSettled ? held.length : lastLineStart(whole.replace(/\r?\n$|\r$/, ''));
    yield unwrap(whole, wrapping, asSpaces).slice(0, done);
    held = held.slice(done);
  }
  yield unwrap(held, wrapping, asSpaces);
}

/** So much of a text shows how it is wrapped. */
const SAMPLE_LENGTH = 2 ** 15;

/** The same for a text in hand. Unless `wrapped` says, its start shows whether it is. */
export function unwrapText(text: string, wrapped?: boolean): string {
  if (wrapped === false || !LINE_END.test(text)) return text;
  const wrapping = wrapped ? ALL_LINES : findWrapping(text.slice(0, SAMPLE_LENGTH));
  return wrapping ? unwrap(text, wrapping, asSpaces) : text;
}
