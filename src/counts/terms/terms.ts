// Terms are what has a row of counts but no column: phrases, and the forms of a word that differ in case. Their ids
// follow the words', so no word's counts depend on them.
import { readContainer, writeContainer } from '../../io/container-file.ts';
import { type PackedWords, WordList } from '../../vectors/word-list.ts';
import { COUNTS_REMEDY } from '../remedies.ts';

const FORMAT = { kind: 'terms', version: 1, remedy: COUNTS_REMEDY };

export interface Terms {
  /** The phrases come first, with spaces between their words. */
  names: PackedWords;
  /** 0 for a phrase that was given up. */
  frequencies: Float64Array;
  /** The words whose forms take their place among the vectors. */
  replaced: Uint32Array;
}

/** A `list` of phrases is matched in any case. */
export const needsCase = ({
  cased,
  phrases,
  list,
}: {
  cased?: true;
  phrases?: true;
  list?: string[];
}): boolean => Boolean(cased || (phrases && !list));

export const writeTerms = (path: string, { names: { bytes, offsets }, ...rest }: Terms): Promise<void> =>
  writeContainer(path, FORMAT, {}, { bytes, offsets, ...rest });

export const readTerms = (path: string): Terms & { names: WordList } =>
  readContainer(path, FORMAT, (file) => ({
    names: WordList.from({ bytes: file.array('bytes', 'u8'), offsets: file.array('offsets', 'u32') }),
    frequencies: file.array('frequencies', 'f64'),
    replaced: file.array('replaced', 'u32'),
  }));
