import { EDGES } from '../features.ts';
import type { Tokens } from '../training/examples.ts';
import type { Candidates } from './candidates.ts';
import type { Factors } from './factors.ts';
import type { Columns, NeuralSettings } from './settings.ts';

/** One of the rows that add up to a token's input. Its arrays have an entry for each edge and form. */
export interface Slot {
  /** The row of the table, or -1. No two slots share a row. */
  rows: Int32Array;
  columns: Columns;
  /** How often the form is treated as if training had never met this row, and the row that it then takes. */
  dropRates: Float32Array;
  dropRow: number;
}

/** A row that `n` tokens have is dropped with probability `dropout / (dropout + n)`; `counts` are the forms'. */
export function slotOf(
  rows: Int32Array,
  columns: Columns,
  counts: number[],
  dropout: number,
  dropRow: number,
): Slot {
  const tokens = new Float64Array(rows.reduce((last, row) => Math.max(last, row)) + 1);
  for (const [form, row] of rows.subarray(EDGES).entries()) if (row >= 0) tokens[row] += counts[form];
  const dropRates = Float32Array.from(rows, (row) =>
    tokens[row] > 0 ? dropout / (dropout + tokens[row]) : 0,
  );
  return { rows, columns, dropRates, dropRow };
}

/** All that a thread needs to lay out the shared memory and take part in an epoch. */
export interface Plan {
  settings: NeuralSettings;
  seed: number;
  tags: number;
  /** With these, a token's `gold` is the number of its set of candidates. */
  factored?: { factors: Factors; candidates: Candidates };
  tokens: Tokens;
  slots: Slot[];
  tableRows: number;
  /** The given vectors of the corpus's words, and the row among them of each edge and form, or -1. */
  vectors: { count: number; columns: number; rows: Int32Array };
}
