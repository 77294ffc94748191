import { HalvecError } from '../../base/errors.ts';
import type { TextSettings } from '../../text/settings.ts';
import { chosenRows } from '../../vectors/rows.ts';
import { VectorTable } from '../../vectors/table.ts';
import { caselessLookup, fold } from './lookup.ts';

/** The words that several tables all have, ignoring case, in the order of the first. */
export interface CommonVocabulary {
  words: string[];
  /** The first table's, if every table says how its text became words. */
  text?: TextSettings;
}

/** Narrows the vocabulary so far to what one more table has. */
export function narrowTo(table: VectorTable, common?: CommonVocabulary): CommonVocabulary {
  const rowOf = caselessLookup(table);
  const words = (common?.words ?? [...new Set(Array.from(table.words, fold))]).filter((word) => {
    const row = rowOf(word);
    return row >= 0 && fold(table.words.at(row)) === word;
  });
  if (words.length === 0) throw new HalvecError('these vectors have no word in common. Leave out `common`.');
  return { words, text: table.text && (common ?? table).text };
}

/** A view with the common words alone, so that every table is asked the same and has the same answers to choose from. */
export function restrictTo({ words, text }: CommonVocabulary, table: VectorTable): VectorTable {
  const rows = chosenRows(table.rows, words.map(caselessLookup(table)));
  return new VectorTable({ words, text, rows, dimensions: table.dimensions });
}
