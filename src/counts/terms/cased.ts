import { type Forms, firstFormId } from './forms.ts';
import { NO_ROW } from './term-ids.ts';

/** A form that stands inside a sentence less often than this has its capital for opening one. */
const INSIDE_SHARE = 0.25;
/** A word whose capitalised forms have less of its uses than this keeps its own row, which they hardly touch. */
const MIXED_SHARE = 0.05;
/** Where so little of a word is in lower case, that is carelessness and no word of its own. */
const STRAY_SHARE = 0.02;

export interface CasedRows {
  /** The id that names each row. */
  ids: number[];
  /** The row that each id counts to. */
  rowOf: Uint32Array;
  replaced: Uint32Array;
}

/** Gives rows from `firstRow` on to the forms that are capitalised `inside` sentences, and to the rest of their words. */
export function chooseCasedRows(
  { wordOf, frequencies }: Forms,
  inside: Float64Array,
  { words, minCount, firstRow }: { words: number; minCount: number; firstRow: number },
): CasedRows {
  const ids: number[] = [];
  const rowOf = new Uint32Array(wordOf.length).fill(NO_ROW);
  const addRow = (id: number): void => {
    rowOf[id] = firstRow + ids.push(id) - 1;
  };
  const taken = new Float64Array(words);
  for (let id = firstFormId(words); id < wordOf.length; id++) {
    if (wordOf[id] >= words || inside[id] < Math.max(minCount, INSIDE_SHARE * frequencies[id])) continue;
    addRow(id);
    taken[wordOf[id]] += frequencies[id];
  }
  const replaced = new Uint32Array(words)
    .map((_, word) => word)
    .filter((word) => taken[word] >= MIXED_SHARE * frequencies[word]);
  for (const word of replaced) {
    if (frequencies[word] - taken[word] >= Math.max(minCount, STRAY_SHARE * frequencies[word])) addRow(word);
  }
  for (let id = firstFormId(words); id < wordOf.length; id++)
    if (rowOf[id] === NO_ROW) rowOf[id] = rowOf[wordOf[id]];
  return { ids, rowOf, replaced };
}
