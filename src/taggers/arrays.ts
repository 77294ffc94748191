// How the parts of a tagger become the named arrays of a container, and come back.
import type { ArrayOf, ArrayType } from '../base/arrays.ts';
import { WordList } from '../vectors/word-list.ts';
import type { ArrayReader, Arrays } from './tagger.ts';

export const under = (prefix: string, arrays: Arrays): Arrays =>
  Object.fromEntries(Object.entries(arrays).map(([name, array]) => [`${prefix}/${name}`, array]));

export const readerUnder =
  (prefix: string, read: ArrayReader): ArrayReader =>
  (name, type) =>
    read(`${prefix}/${name}`, type);

export const readerOf =
  (arrays: Arrays): ArrayReader =>
  <T extends ArrayType>(name: string) =>
    arrays[name] as ArrayOf<T>;

export const storeWords = (name: string, { bytes, offsets, index }: WordList): Arrays =>
  under(name, { bytes, offsets, index });

export const readWords = (name: string, read: ArrayReader): WordList =>
  WordList.from({
    bytes: read(`${name}/bytes`, 'u8'),
    offsets: read(`${name}/offsets`, 'u32'),
    index: read(`${name}/index`, 'u32'),
  });
