// What halvec's own vector file holds. Its arrays are used as they lie, so opening does no work per word.

import { fileError } from '../base/errors.ts';
import {
  type Container,
  type ContainerFormat,
  type ContainerHeader,
  decodeContainer,
} from '../io/container.ts';
import { tileBytes } from '../kernels/quantiser.ts';
import type { Abbreviations } from '../text/abbreviations.ts';
import type { TextSettings } from '../text/settings.ts';
import { quantisedRows } from './quantised-rows.ts';
import { type VectorLabels, VectorTable } from './table.ts';

export const VECTOR_FORMAT: ContainerFormat = { kind: 'vectors', version: 2, isFinite: true };

export interface VectorMeta {
  words: number;
  dimensions: number;
  text?: TextSettings;
  abbreviations?: Abbreviations;
  settings?: unknown;
}

/** Whether each array that is present has the length that the header implies. */
function fitsTogether({ meta, arrays }: ContainerHeader<VectorMeta>): boolean {
  if (!meta || !(meta.words >= 0 && meta.dimensions >= 1)) return false;
  const { words, dimensions } = meta;
  const lengths = {
    wordOffsets: words + 1,
    frequencies: words,
    unseen: words,
    rows: words * dimensions,
    steps: words,
    tiles: tileBytes(words, dimensions),
  };
  const slots = arrays.wordIndex?.length;
  const isIndexWhole = slots > words && Number.isInteger(Math.log2(slots));
  return (
    isIndexWhole &&
    Object.entries(lengths).every(([name, length]) => (arrays[name]?.length ?? length) === length)
  );
}

export function readLabels(container: Container<VectorMeta>, name: string): VectorLabels {
  const mismatch = () => fileError(name, 'the header does not match the arrays. Copy the file again.');
  if (!fitsTogether(container.header)) throw mismatch();
  const { meta, arrays } = container.header;
  const { words, dimensions, text, abbreviations, settings } = meta;
  const [bytes, offsets] = [container.array('wordBytes', 'u8'), container.array('wordOffsets', 'u32')];
  if (offsets[words] !== bytes.length) throw mismatch();
  return {
    words: { bytes, offsets, index: container.array('wordIndex', 'u32') },
    frequencies: arrays.frequencies && container.array('frequencies', 'f64'),
    unseen: arrays.unseen && container.array('unseen', 'u8'),
    dimensions,
    text,
    abbreviations,
    settings,
  };
}

/** Opens the bytes of a halvec vector file, such as a browser has fetched, without copying them. */
export function decodeVectors(file: ArrayBuffer | Uint8Array, name = 'the vectors'): VectorTable {
  const bytes = file instanceof Uint8Array ? file : new Uint8Array(file);
  const container = decodeContainer<VectorMeta>(bytes, name, VECTOR_FORMAT);
  const labels = readLabels(container, name);
  if (!container.header.arrays.steps)
    return new VectorTable({ ...labels, rows: container.array('rows', 'f32') });
  const tiles = container.array('tiles', 'u8');
  const rows = quantisedRows(name, labels.dimensions, container.array('steps', 'f32'), (target, offset) =>
    target.set(tiles.subarray(offset, offset + target.length)),
  );
  return new VectorTable({ ...labels, rows });
}
