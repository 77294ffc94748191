// What halvec's own vector file holds. Its arrays are used as they lie, so opening does no work per word.
import { type Container, type ContainerFormat, decodeContainer } from '../io/container.ts';
import { inputError } from '../io/errors.ts';
import type { TextSettings } from '../text/settings.ts';
import { type VectorLabels, VectorTable } from './table.ts';

export const VECTOR_FORMAT: ContainerFormat = { kind: 'vectors', version: 1 };

export interface VectorMeta {
  words: number;
  dimensions: number;
  text?: TextSettings;
  settings?: unknown;
}

export function readLabels(container: Container<VectorMeta>, name: string): VectorLabels {
  const { meta, arrays } = container.header;
  const { words, dimensions, text, settings } = meta;
  if (arrays.wordOffsets?.length !== words + 1 || arrays.rows?.length !== words * dimensions) {
    throw inputError(name, undefined, 'the header does not match the arrays. Copy the file again.');
  }
  return {
    words: {
      bytes: container.array('wordBytes', 'u8'),
      offsets: container.array('wordOffsets', 'u32'),
      index: container.array('wordIndex', 'u32'),
    },
    frequencies: arrays.frequencies && container.array('frequencies', 'f64'),
    unseen: arrays.unseen && container.array('unseen', 'u8'),
    dimensions,
    text,
    settings,
  };
}

/** Opens the bytes of a halvec vector file, such as a browser has fetched, without copying them. */
export function decodeVectors(file: ArrayBuffer | Uint8Array, name = 'the vectors'): VectorTable {
  const bytes = file instanceof Uint8Array ? file : new Uint8Array(file);
  const container = decodeContainer<VectorMeta>(bytes, name, VECTOR_FORMAT);
  return new VectorTable({ ...readLabels(container, name), rows: container.array('rows', 'f32') });
}
