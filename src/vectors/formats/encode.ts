// The bytes of each foreign format, a block of rows at a time.
import { areFinite, bytesOf } from '../../base/arrays.ts';
import { UsageError } from '../../base/errors.ts';
import type { VectorTable } from '../table.ts';
import { MAX_DECIMAL_BYTES, writeDecimal } from './decimal.ts';
import { formatSemanticVectorsHeader } from './headers.ts';
import { NPY_SIGNATURE } from './read-npy.ts';

/** A format as a header and what each row holds. */
export interface Layout {
  header?: Uint8Array;
  /** What goes before the numbers. */
  prefix?(word: Uint8Array): Uint8Array;
  /** Writes the numbers at `at`, and returns where the row ends. */
  putNumbers(values: Float32Array, target: Buffer, at: number): number;
}

const BLOCK_VALUES = 2 ** 16;
const NEWLINE = 0x0a;
const NPY_ALIGNMENT = 64;

function asText(separator: string, hasWord = true): Layout['putNumbers'] {
  const byte = separator.charCodeAt(0);
  return (values, target, start) => {
    let at = start;
    for (let index = 0; index < values.length; index++) {
      if (hasWord || index > 0) target[at++] = byte;
      at = writeDecimal(values[index], target, at);
    }
    target[at] = NEWLINE;
    return at + 1;
  };
}

const asFloats: Layout['putNumbers'] = (values, target, at) => {
  target.set(bytesOf(values), at);
  return at + values.byteLength;
};

const asDoubles: Layout['putNumbers'] = (values, target, at) => {
  target.set(bytesOf(new Float64Array(values)), at);
  return at + 2 * values.byteLength;
};

function luceneString(bytes: Uint8Array): Uint8Array {
  const length: number[] = [];
  let rest = bytes.length;
  for (; rest >= 0x80; rest >>>= 7) length.push((rest & 0x7f) | 0x80);
  return Buffer.concat([Buffer.of(...length, rest), bytes]);
}

const word = (bytes: Uint8Array): Uint8Array => bytes;

export const gloveLayout = (): Layout => ({ prefix: word, putNumbers: asText(' ') });

export const word2vecLayout = ({ size, dimensions }: VectorTable): Layout => ({
  ...gloveLayout(),
  header: Buffer.from(`${size} ${dimensions}\n`),
});

export const word2vecBinaryLayout = (table: VectorTable): Layout => ({
  ...word2vecLayout(table),
  putNumbers: (values, target, at) =>
    target.writeUInt8(NEWLINE, asFloats(values, target, target.writeUInt8(0x20, at))),
});

export const semanticVectorsLayout = ({ dimensions }: VectorTable): Layout => ({
  header: Buffer.from(`${formatSemanticVectorsHeader(dimensions)}\n`),
  prefix: word,
  putNumbers: asText('|'),
});

export const semanticVectorsBinaryLayout = ({ dimensions }: VectorTable): Layout => ({
  header: luceneString(Buffer.from(formatSemanticVectorsHeader(dimensions))),
  prefix: luceneString,
  putNumbers: (values, target, at) => at + target.subarray(at, asFloats(values, target, at)).swap32().length,
});

export const projectorLayout = (): Layout => ({ putNumbers: asText('\t', false) });

/** It has one length, whatever the shape. */
export function npyHeader(size: number, dimensions: number, floatBytes: 4 | 8): Uint8Array {
  const description = `{'descr': '<f${floatBytes}', 'fortran_order': False, 'shape': (${size}, ${dimensions}), }`;
  const header = Buffer.from(
    `${`${NPY_SIGNATURE}\x01\0..${description}`.padEnd(2 * NPY_ALIGNMENT - 1)}\n`,
    'latin1',
  );
  header.writeUInt16LE(header.length - 10, 8);
  return header;
}

const matrixLayout = ({ size, dimensions }: VectorTable, floatBytes: 4 | 8): Layout => ({
  header: npyHeader(size, dimensions, floatBytes),
  putNumbers: floatBytes === 4 ? asFloats : asDoubles,
});

export const npyLayout = (table: VectorTable): Layout => matrixLayout(table, 4);

/** nlpnet's compiled network takes 64-bit floats only. */
export const nlpnetLayout = (table: VectorTable): Layout => matrixLayout(table, 8);

export function* encodeRows(
  table: VectorTable,
  layout: Layout,
  advance: (rows: number) => void,
): Iterable<Uint8Array> {
  const { size, dimensions, words } = table;
  if (layout.header) yield layout.header;
  const blockRows = Math.ceil(BLOCK_VALUES / dimensions);
  for (let start = 0; start < size; start += blockRows) {
    const end = Math.min(size, start + blockRows);
    const values = table.readRows(start, end);
    if (!areFinite(values)) throw new UsageError('the table holds NaN or infinity, which no tool can use.');
    const wordBytes = words.offsets[end] - words.offsets[start];
    const block = Buffer.allocUnsafe(wordBytes + 8 * (end - start) + values.length * (MAX_DECIMAL_BYTES + 1));
    let at = 0;
    for (let row = start, first = 0; row < end; row++, first += dimensions) {
      const prefix = layout.prefix?.(words.bytesAt(row)) ?? [];
      block.set(prefix, at);
      at = layout.putNumbers(values.subarray(first, first + dimensions), block, at + prefix.length);
    }
    yield block.subarray(0, at);
    advance(end - start);
  }
}
