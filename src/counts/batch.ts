import { sumOf } from '../base/arrays.ts';
import type { Block, Heap } from '../kernels/heap.ts';
import { IdSequences } from '../kernels/id-sequences.ts';
import { ABSENT, WordTable } from '../kernels/word-table.ts';
import { readSegment, type SegmentInfo } from './segment.ts';
import type { Forms } from './terms/forms.ts';
import { countedForms, type Vocabulary } from './vocabulary.ts';

/** Segments to count, between those that hold the rest of their first and last paragraphs. */
export interface Batch {
  before: SegmentInfo[];
  own: SegmentInfo[];
  after: SegmentInfo[];
}

export interface BatchTokens {
  /** As `RowAccumulator` takes them, with a window of breaks at either end. */
  tokens: Block<'u32'>;
  /** Where the batch's own tokens lie. */
  from: number;
  to: number;
  /** How many of its own tokens have each id. */
  frequencies: Uint32Array;
}

/** A break follows each segment that ends a paragraph, since one whose sequel is in another shard has none. */
const roomFor = ({ length, endsParagraph }: SegmentInfo): number => length + Number(endsParagraph);
const totalLength = (segments: SegmentInfo[]): number => sumOf(segments, roomFor);

export function batchOf(segments: SegmentInfo[], start: number, end: number, window: number): Batch {
  let [first, last] = [start, end];
  while (
    first > 0 &&
    !segments[first - 1].endsParagraph &&
    totalLength(segments.slice(first, start)) < window
  )
    first--;
  while (
    last < segments.length &&
    !segments[last - 1].endsParagraph &&
    totalLength(segments.slice(end, last)) < window
  ) {
    last++;
  }
  return {
    before: segments.slice(first, start),
    own: segments.slice(start, end),
    after: segments.slice(end, last),
  };
}

/** Reads a batch into the heap as ids of the vocabulary. A token written as one of `forms` gets an id after the break's. */
export function loadBatch(
  heap: Heap,
  { before, own, after }: Batch,
  vocabulary: Vocabulary,
  { window, foldDigits }: { window: number; foldDigits: boolean },
  forms?: Pick<Forms, 'words' | 'wordOf'>,
): BatchTokens {
  const rareId = vocabulary.frequencies.length;
  const breakId = rareId + 1;
  const all = [...before, ...own, ...after];
  const tokens = heap.reserve('u32', totalLength(all) + 2 * window);
  tokens
    .view()
    .fill(breakId, 0, window)
    .fill(breakId, tokens.length - window);
  const from = window + totalLength(before);
  const to = from + totalLength(own);
  const frequencies = new Uint32Array(forms?.wordOf.length ?? breakId + 1);
  heap.scoped(() => {
    const sequences = new IdSequences(heap);
    const table = new WordTable(heap, { words: rareId, bytes: vocabulary.words.length });
    Array.from(table.add(vocabulary.words));
    const formTable =
      forms && new WordTable(heap, { words: frequencies.length - breakId, bytes: forms.words.length });
    if (forms) Array.from(formTable?.add(forms.words) ?? []);
    let position = window;
    for (const info of all) {
      const segment = readSegment(info.path);
      const translation = new Uint32Array(segment.frequencies.length).fill(breakId, 0, 1);
      let localId = 1;
      for (const piece of table.find(countedForms(segment.words, foldDigits))) {
        const ids = piece.view();
        for (let index = 0; index < ids.length; index++) {
          translation[localId++] = ids[index] === ABSENT ? rareId : ids[index] - 1;
        }
      }
      let form = 0;
      for (const piece of formTable?.find(countedForms(segment.forms, foldDigits)) ?? []) {
        const ids = piece.view();
        for (let index = 0; index < ids.length; index++, form++)
          if (ids[index] !== ABSENT) translation[segment.formIds[form]] = breakId + ids[index];
      }
      if (position >= from && position < to) {
        for (let id = 0; id < translation.length; id++)
          frequencies[translation[id]] += segment.frequencies[id];
        frequencies[breakId] += Number(info.endsParagraph);
      }
      sequences.unpack(segment.ids, translation, tokens.slice(position, position + info.length));
      if (info.endsParagraph) tokens.view()[position + info.length] = breakId;
      position += roomFor(info);
    }
  });
  return { tokens, from, to, frequencies };
}
