import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RowAccumulator, rowUnpacker } from '../../src/kernels/count-rows.ts';
import { Heap } from '../../src/kernels/heap.ts';
import { decodeVarints } from '../support/corpus.js';

const WORDS = 100_003;
const heap = new Heap();
const accumulator = new RowAccumulator(heap, WORDS);
const unpack = rowUnpacker(heap, 5001);

const varint = (value) => (value < 128 ? [value] : [128 + (value % 128), ...varint(Math.floor(value / 128))]);
const gapsAndCounts = (cells) =>
  cells.flatMap(([column, count], at) => [column - (cells[at - 1]?.[0] ?? 0), count]);
const byColumn = (cells) => [...cells].sort(([a], [b]) => a - b);

test('joined sides are the sums of each word’s two cells', () => {
  const join = rowUnpacker(heap, 60, true);
  const row = fc.uniqueArray(fc.tuple(fc.nat(80), fc.integer({ min: 1, max: 1e6 })), {
    selector: ([key]) => key,
    size: 'medium',
  });
  const property = fc.property(row.map(byColumn), (cells) => {
    const sums = new Map();
    for (const [key, count] of cells) if (key < 60) sums.set(key >> 1, (sums.get(key >> 1) ?? 0) + count);
    const { columns, counts } = join(Uint8Array.from(gapsAndCounts(cells).flatMap(varint)));
    expect(Array.from(columns.view(), (key, at) => [key, counts.view()[at]])).toEqual([...sums]);
  });
  fc.assert(property);
});

test('rows sum exactly, past 2^32, and unpack up to a column', () => {
  const column = fc.oneof(fc.nat(200), fc.nat(6000), fc.nat(2 * WORDS - 1));
  const count = fc.oneof(...[100, 20_000, 2 ** 45].map((max) => fc.integer({ min: 1, max })));
  const row = fc.uniqueArray(fc.tuple(column, count), { selector: ([key]) => key }).map(byColumn);
  const property = fc.property(fc.array(row), (rows) => {
    const sums = new Map();
    for (const cells of rows) {
      for (const [key, value] of cells) sums.set(key, (sums.get(key) ?? 0) + value);
      heap.scoped(() => accumulator.addRow(heap.copy(Uint8Array.from(gapsAndCounts(cells).flatMap(varint)))));
    }
    const packed = accumulator.takeRow().slice();
    expect(decodeVarints(packed)).toEqual(gapsAndCounts(byColumn(sums)));
    const { columns, counts } = unpack(packed);
    const unpacked = Array.from(columns.view(), (key, at) => [key, counts.view()[at]]);
    expect(unpacked).toEqual(
      byColumn(sums)
        .filter(([key]) => key < 5001)
        .map(([key, sum]) => [key, Math.fround(sum)]),
    );
  });
  fc.assert(property, { numRuns: 300 });
});
