import type { Tokens } from '../training/examples.ts';
import type { Columns, NeuralSettings } from './settings.ts';

/** One of the rows that add up to a token's input. Its arrays have an entry for each edge and form. */
export interface Slot {
  /** The row of the table, or -1. No two slots share a row. */
  rows: Int32Array;
  columns: Columns;
  /** How often the form is passed off as one that training never saw, and the row that it then takes. */
  dropout?: { rates: Float32Array; row: number };
}

/** All that a thread needs to lay out the shared memory and take part in an epoch. */
export interface Plan {
  settings: NeuralSettings;
  seed: number;
  tags: number;
  tokens: Tokens;
  slots: Slot[];
  tableRows: number;
  /** The given vectors of the corpus's words, and the row among them of each edge and form, or -1. */
  vectors: { count: number; columns: number; rows: Int32Array };
}
