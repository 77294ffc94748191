import { isUtf8 } from 'node:buffer';
import { countNewlines, NEWLINE } from '../../io/bytes.ts';
import { NOT_TEXT, NOT_UTF8 } from '../../io/encoding.ts';
import { findWrapping, MAX_WIDTH, unwrap } from '../../text/wrapping.ts';
import type { LoosePiece, Piece } from '../chunk.ts';
import { type Collector, withPlainLineEnds } from '../collector.ts';
import { cut, throughLast } from '../cut.ts';
import type { Reading, StoredFile } from '../stored-file.ts';

/** Between documents if it can be, else between lines, else between words. */
const CUT_MARKS = ['\n\n', '\n\r\n', '\n', '\r', ' ', '\t'];
const SAMPLE_BYTES = 2 ** 15;

function wholeLength(window: Buffer): number {
  // A final CR may be half of a line end.
  const end = window.at(-1) === 0x0d ? window.length - 1 : window.length;
  for (const mark of CUT_MARKS) {
    const length = throughLast(window.subarray(0, end), mark);
    if (length > 0) return length;
  }
  return 0;
}

/** The line ends since the last word, up to the two that end a document. */
function breaksAfter(bytes: Buffer, before: number | undefined): number | undefined {
  const lastWord = bytes.findLastIndex((byte) => byte > 0x20);
  const earlier = lastWord < 0 ? before : 0;
  if (earlier === undefined) return undefined;
  return Math.min(2, earlier + countNewlines(withPlainLineEnds(bytes.subarray(lastWord + 1))));
}

export async function* splitText(entry: StoredFile, reading: Reading): AsyncGenerator<LoosePiece> {
  let breaks: number | undefined;
  for await (const { bytes, line, isLast } of cut(entry, reading, { wholeLength })) {
    const piece: Piece = { file: entry.name, format: 'text', line, breaks, goesOn: !isLast };
    breaks = breaksAfter(bytes, breaks);
    yield { piece, bytes, isOwned: true };
  }
}

const isText = (bytes: Buffer): boolean => !bytes.includes(0) && isUtf8(bytes);

function soundLines(bytes: Buffer, piece: Piece, collector: Collector): Buffer {
  const kept: Buffer[] = [];
  for (let start = 0; start < bytes.length; ) {
    const line = bytes.subarray(start, bytes.indexOf(NEWLINE, start) + 1 || bytes.length);
    if (isText(line)) kept.push(line);
    else
      collector.fault(
        piece,
        bytes.subarray(0, start),
        line.includes(0) ? NOT_TEXT : NOT_UTF8,
        'damaged lines',
      );
    start += line.length;
  }
  return Buffer.concat(kept);
}

/** The text with a paragraph a line, if its start shows that it is wrapped. */
function unwrapped(bytes: Buffer, collector: Collector): Buffer {
  const sample = withPlainLineEnds(bytes.subarray(0, SAMPLE_BYTES));
  // Most text has lines too long for that, and need not be decoded.
  const mayBeWrapped = sample.length < MAX_WIDTH * countNewlines(sample);
  const wrapping = mayBeWrapped && findWrapping(sample.toString());
  if (!wrapping) return bytes;
  let joins = 0;
  const text = unwrap(bytes.toString(), wrapping, (_, followsHyphen) => {
    joins++;
    return followsHyphen ? '' : ' ';
  });
  collector.skip('line breaks within wrapped paragraphs', joins);
  return Buffer.from(text);
}

export function parseText(bytes: Buffer, piece: Piece, collector: Collector): void {
  const text = isText(bytes) ? bytes : soundLines(bytes, piece, collector);
  const { wrapped } = collector.settings;
  const lines = wrapped === undefined ? unwrapped(text, collector) : text;
  collector.addLines(lines, wrapped ? 'wrapped' : 'documents', piece);
}

export function parseDocument(bytes: Buffer, piece: Piece, collector: Collector): void {
  if (collector.decodes(piece, bytes, 0, bytes.length)) collector.addDocument(bytes, piece.label);
}
