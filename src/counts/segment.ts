// A segment is one chunk of text as token ids, with a dictionary of its own that includes the rare words.

import { createHash } from 'node:crypto';
import { failedChecksum } from '../io/container.ts';
import { type ContainerFile, readContainer, writeContainer } from '../io/container-file.ts';
import type { Block, Heap } from '../kernels/heap.ts';
import { IdSequences } from '../kernels/id-sequences.ts';
import { emptyTally, type Tally } from '../sources/summary.ts';
import { SPOOL_REMEDY } from './remedies.ts';

const FORMAT = {
  kind: 'spool segment',
  version: 1,
  remedy: SPOOL_REMEDY,
};

export interface Dictionary {
  /** UTF-8, each word followed by a space. The first has id 1; id 0 is a line break. A word has an id for each case. */
  words: Uint8Array;
  /** By id. */
  frequencies: Uint32Array;
}

export interface Segment extends Dictionary {
  /** Varints. When the last is no line break, the paragraph goes on in the next segment. */
  ids: Uint8Array;
  /** How the words of `formIds` are written, which is with capitals. Both are empty in 0.2.0 and earlier. */
  forms: Uint8Array;
  formIds: Uint32Array;
}

/** What the header of a segment says. */
export interface SegmentFacts extends Tally {
  /** Ids, line breaks included. */
  length: number;
  endsParagraph: boolean;
  /** SHA-256 of its arrays, by which a text that comes again is known. */
  checksum: string;
}

export interface SegmentInfo extends SegmentFacts {
  path: string;
}

const checksumOf = ({ words, frequencies, ids }: Segment): string =>
  createHash('sha256').update(words).update(frequencies).update(ids).digest('hex');

const lengthOf = ({ frequencies }: Segment): number =>
  frequencies.reduce((sum, frequency) => sum + frequency);

export async function writeSegment(
  path: string,
  segment: Segment,
  { documents, skipped, droppedTemplates }: Omit<Tally, 'tokens'> = emptyTally(),
): Promise<SegmentInfo> {
  const { words, frequencies, ids, forms, formIds } = segment;
  const length = lengthOf(segment);
  const tokens = length - frequencies[0];
  const facts = {
    documents,
    tokens,
    skipped,
    droppedTemplates,
    length,
    endsParagraph: ids.at(-1) === 0,
    checksum: checksumOf(segment),
  };
  await writeContainer(path, FORMAT, facts, { words, frequencies, ids, forms, formIds });
  return { ...facts, path };
}

export const readSegmentInfo = (path: string): SegmentInfo =>
  readContainer<SegmentFacts, SegmentInfo>(path, FORMAT, ({ header }) => ({ ...header.meta, path }));

const dictionaryIn = (file: ContainerFile<unknown>): Dictionary => ({
  words: file.array('words', 'u8'),
  frequencies: file.array('frequencies', 'u32'),
});

const formsIn = (file: ContainerFile<unknown>): Pick<Segment, 'forms' | 'formIds'> =>
  file.header.arrays.forms
    ? { forms: file.array('forms', 'u8'), formIds: file.array('formIds', 'u32') }
    : { forms: new Uint8Array(), formIds: new Uint32Array() };

function segmentIn(file: ContainerFile<SegmentFacts>): Segment {
  const segment = { ...dictionaryIn(file), ...formsIn(file), ids: file.array('ids', 'u8') };
  // A segment of 0.2.0 or earlier has only the checksum of its whole.
  if (file.hasChecksums || checksumOf(segment) === file.header.meta.checksum) return segment;
  throw failedChecksum({ name: file.path, format: FORMAT });
}

export const readSegment = (path: string): Segment => readContainer(path, FORMAT, segmentIn);

export const readDictionary = (path: string): Dictionary =>
  readContainer<SegmentFacts, Dictionary>(path, FORMAT, (file) =>
    file.hasChecksums ? dictionaryIn(file) : segmentIn(file),
  );

/** The forms with capitals alone, numbered anew. */
export const readFormDictionary = (path: string): Dictionary =>
  readContainer(path, FORMAT, (file) => {
    const [{ forms, formIds }, all] = [formsIn(file), file.array('frequencies', 'u32')];
    const frequencies = new Uint32Array(formIds.length + 1);
    for (let form = 0; form < formIds.length; form++) frequencies[form + 1] = all[formIds[form]];
    return { words: forms, frequencies };
  });

/** A segment's own ids, unpacked. */
export function unpackIds(heap: Heap, segment: Segment): Block<'u32'> {
  const ids = heap.reserve('u32', lengthOf(segment));
  const unchanged = segment.frequencies.map((_, id) => id);
  new IdSequences(heap).unpack(segment.ids, unchanged, ids);
  return ids;
}
