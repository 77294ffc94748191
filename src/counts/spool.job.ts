import { defineJob } from '../jobs/job.ts';
import type { Chunk } from '../sources/chunk.ts';
import { parseChunk } from '../sources/parse-chunk.ts';
import { BEFORE_FORM, type TokenEncoder, threadEncoder } from '../text/token-encoder.ts';
import { type Segment, writeSegment } from './segment.ts';

interface Args {
  chunk: Chunk;
  tokenized: boolean;
  path: string;
  memory: number;
}

const SPACE = 0x20;

/** Takes the encoder's spellings apart into keys, in place, and the forms of those that have capitals. */
function splitForms(spellings: Uint8Array): Pick<Segment, 'words' | 'forms' | 'formIds'> {
  const mark = BEFORE_FORM.charCodeAt(0);
  const forms = new Uint8Array(spellings.length);
  const formIds: number[] = [];
  let [wordBytes, formBytes] = [0, 0];
  for (let at = 0, id = 1; at < spellings.length; at++) {
    if (spellings[at] === mark) {
      formIds.push(id);
      do forms[formBytes++] = spellings[++at];
      while (spellings[at] !== SPACE);
    }
    if (spellings[at] === SPACE) id++;
    spellings[wordBytes++] = spellings[at];
  }
  return {
    words: spellings.subarray(0, wordBytes),
    forms: forms.subarray(0, formBytes),
    formIds: Uint32Array.from(formIds),
  };
}

/** The result depends on the text alone, not on what the encoder has seen before. */
export function encodeSegment(encoder: TokenEncoder, text: Uint8Array): Segment {
  const { heap, keys, sequences } = encoder;
  const ids = encoder.encode(text);
  return heap.scoped(() => {
    const { oldIds, frequencies } = sequences.renumber(ids, keys.size);
    return {
      ...splitForms(keys.spell(oldIds.slice(1))),
      frequencies: frequencies.view().slice(),
      ids: sequences.pack(ids),
    };
  });
}

/** Parses and tokenises a chunk into a segment. Digits are folded later, so that one spool serves both ways. */
export default defineJob('counts/spool', async ({ chunk, tokenized, path, memory }: Args) => {
  const { text, ...report } = await parseChunk(chunk);
  const encoder = threadEncoder({ language: chunk.language, foldDigits: false, tokenized }, memory, true);
  return writeSegment(path, encodeSegment(encoder, text), report);
});
