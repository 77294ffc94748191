// How the parts of a model become the named arrays of a container, and come back.
import type { ArrayOf, ArrayType, TypedArray } from './arrays.ts';

export type Arrays = Record<string, TypedArray>;
export type ArrayReader = <T extends ArrayType>(name: string, type: T) => ArrayOf<T>;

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

export const without = (prefix: string, arrays: Arrays): Arrays =>
  Object.fromEntries(Object.entries(arrays).filter(([name]) => !name.startsWith(`${prefix}/`)));
