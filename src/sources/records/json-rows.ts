import { isUtf8 } from 'node:buffer';
import { asBuffer, NEWLINE } from '../../io/bytes.ts';
import { NOT_UTF8 } from '../../io/encoding.ts';
import { withPlainLineEnds } from '../collector.ts';
import { splitJsonLines } from '../formats/json-lines.ts';
import type { Row, RowReader } from './row.ts';

function* linesOf(bytes: Buffer, firstLine: number): Generator<Row> {
  const isSound = isUtf8(bytes);
  for (let place = firstLine, start = 0, end = 0; start < bytes.length; start = end, place++) {
    end = bytes.indexOf(NEWLINE, start) + 1 || bytes.length;
    const json = bytes.toString('utf8', start, end).trim();
    if (json)
      yield isSound || isUtf8(bytes.subarray(start, end)) ? { place, json } : { place, fault: NOT_UTF8 };
  }
}

export const jsonLineRows: RowReader = async function* (file, reading) {
  for await (const { bytes, piece } of splitJsonLines(file, reading))
    yield linesOf(withPlainLineEnds(asBuffer(bytes)), piece.line as number);
};
