import { inputError } from '../base/errors.ts';
import { formatCount } from '../base/figures.ts';
import { type ByInput, valueFor } from './by-input.ts';
import { asBuffer, type ByteStream, countNewlines, inSteps, NEWLINE } from './bytes.ts';
import { DamageError } from './compression/damage.ts';
import { findUndecodableLine, NOT_TEXT, NOT_UTF8, toUtf8 } from './encoding.ts';
import { displayName, type OpenOptions, openBytes } from './open-bytes.ts';

/** In UTF-16 units. */
export const MAX_LINE_LENGTH = 64 * 2 ** 20;

/** Strings this short are freed while they are young, which is cheap. */
const STEP_BYTES = 2 ** 15;

export interface TextOptions extends OpenOptions {
  /** `NAME` or `PATH=NAME`. Default: UTF-8, or what a byte-order mark or an XML declaration says. */
  encoding?: ByInput;
}

export interface LineBatch {
  /** Without their line ends. */
  lines: string[];
  /** The number of `lines[0]`, from 1. */
  firstLine: number;
}

/** Decodes a stream in pieces of any length. Line ends stay as they are; a byte-order mark is dropped. */
export async function* decodeText(
  bytes: ByteStream,
  name: string,
  encoding?: string,
): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
  let line = 1;
  const refuse = (problem: string, before: Uint8Array = new Uint8Array()): never => {
    throw new DamageError(`${name}:${line + countNewlines(before)}: ${problem}`);
  };
  const decode = (part: Buffer, stream = true): string => {
    if (part.includes(0)) refuse(NOT_TEXT, part.subarray(0, part.indexOf(0)));
    try {
      return decoder.decode(part, { stream });
    } catch {
      return refuse(NOT_UTF8, part.subarray(0, Math.max(0, findUndecodableLine(part))));
    } finally {
      line += countNewlines(part);
    }
  };
  for await (const step of inSteps(toUtf8(bytes, name, encoding), STEP_BYTES)) {
    const part = asBuffer(step);
    // Only the first line can begin inside a character, so a fault in the others can be placed by their bytes alone.
    const second = part.indexOf(NEWLINE) + 1 || part.length;
    const text = decode(part.subarray(0, second)) + decode(part.subarray(second));
    if (text) yield text;
  }
  decode(Buffer.alloc(0), false);
}

/** Splits pieces of text at LF, CRLF and CR. */
export async function* splitLines(text: AsyncIterable<string>, name: string): AsyncGenerator<LineBatch> {
  let firstLine = 1;
  let unfinished = '';
  let endedInReturn = false;
  for await (const piece of text) {
    const fresh: string = endedInReturn && piece.startsWith('\n') ? piece.slice(1) : piece;
    endedInReturn = piece.endsWith('\r');
    const lines = fresh.includes('\r') ? fresh.split(/\r\n?|\n/) : fresh.split('\n');
    lines[0] = unfinished + lines[0];
    if (lines[0].length > MAX_LINE_LENGTH) {
      throw inputError(
        name,
        firstLine,
        `this line is longer than ${formatCount(MAX_LINE_LENGTH)} characters. Check the file's format.`,
      );
    }
    unfinished = lines.pop() as string;
    const count = lines.length;
    if (count > 0) yield { lines, firstLine };
    firstLine += count;
  }
  if (unfinished) yield { lines: [unfinished], firstLine };
}

/** Streams the text of a file, or of standard input for `-`, with no limit on the length of a line. */
export const readText = (path: string, options: TextOptions = {}): AsyncGenerator<string> =>
  decodeText(openBytes(path, options), displayName(path), valueFor(options.encoding, path));

/** Streams the lines of a file, or of standard input for `-`, in batches. */
export const readLines = (path: string, options: TextOptions = {}): AsyncGenerator<LineBatch> =>
  splitLines(readText(path, options), displayName(path));
