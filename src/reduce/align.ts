// Turns vectors onto those of another table, by the rotation that brings their shared words nearest (Procrustes).
import { sumOf } from '../base/arrays.ts';
import { HalvecError } from '../base/errors.ts';
import { DenseRows } from '../kernels/dense-rows.ts';
import { Heap } from '../kernels/heap.ts';
import { Projection, slabbedWidth } from '../kernels/projection.ts';
import { paddingRowsOf, selectRows, type VectorTable } from '../vectors/table.ts';
import { nearestRotation } from './rotation.ts';

const ROWS_A_BLOCK = 1024;

export interface Alignment {
  /** How many words the rotation was fitted on. */
  words: number;
  /** Their mean cosine with the other table's vectors, once turned. */
  cosine: number;
}

/** The rows of the same words in both. Of several spellings of one word, the first of `anchors` counts. */
function sharedRows(table: VectorTable, anchors: VectorTable): [number[], number[]] {
  const anchorOf = new Map<number, number>();
  for (let anchor = 0; anchor < anchors.size; anchor++) {
    const row = table.indexOf(anchors.words.at(anchor));
    if (row >= 0 && !anchorOf.has(row) && !paddingRowsOf(table).includes(row)) anchorOf.set(row, anchor);
  }
  return [[...anchorOf.keys()], [...anchorOf.values()]];
}

function* blocksOf({ size }: VectorTable): Generator<[start: number, end: number]> {
  for (let start = 0; start < size; start += ROWS_A_BLOCK)
    yield [start, Math.min(size, start + ROWS_A_BLOCK)];
}

/** The sum of the outer products of two tables' unit rows, and how much longer the second's rows are. */
function compare(
  projection: Projection,
  tables: VectorTable[],
): { agreement: Float32Array[]; scale: number } {
  const { heap } = projection;
  const [{ dimensions }] = tables;
  const dense = new DenseRows(heap, dimensions);
  const sum = projection.zeros(slabbedWidth(dimensions), dimensions);
  const lengths = [0, 0];
  for (const [start, end] of blocksOf(tables[0])) {
    heap.scoped(() => {
      const [first, second] = tables.map((table, index) => {
        const rows = heap.copy(table.readRows(start, end));
        for (const length of dense.normalize(rows)) lengths[index] += length;
        return projection.setRows(rows, dimensions);
      });
      projection.cross(first, second, sum);
    });
  }
  return { agreement: projection.table(sum, dimensions, dimensions), scale: lengths[1] / lengths[0] };
}

/** The rows of `table`, turned and scaled as one, so that no cosine between them changes. */
export function alignRows(
  table: VectorTable,
  anchors: VectorTable,
): { alignment: Alignment; rows: Iterable<Float32Array> } {
  const { dimensions } = table;
  const [own, theirs] = sharedRows(table, anchors);
  if (own.length < dimensions) {
    throw new HalvecError(
      `\`align\` needs a shared word for each of the ${dimensions} dimensions, but the text has only ${own.length} of the first ${anchors.size} words of those vectors. Give vectors of the same language, the most frequent words first.`,
    );
  }
  const heap = new Heap();
  const projection = new Projection(heap);
  const { agreement, scale } = compare(projection, [selectRows(table, own), selectRows(anchors, theirs)]);
  const rotation = nearestRotation(heap, agreement);
  const cosines = sumOf([...agreement.keys()], (row) =>
    agreement[row].reduce((sum, value, column) => sum + value * rotation[row][column], 0),
  );
  const turn = projection.matrix(dimensions, dimensions, (row, column) => scale * rotation[row][column]);
  function* rows(): Generator<Float32Array> {
    const release = heap.mark();
    for (const [start, end] of blocksOf(table)) {
      const block = projection.setRows(heap.copy(table.readRows(start, end)), dimensions);
      yield projection.rows(projection.mix(block, turn), dimensions).view();
      release();
    }
  }
  return { alignment: { words: own.length, cosine: Math.min(1, cosines / own.length) }, rows: rows() };
}
