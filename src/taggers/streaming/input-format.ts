// Whether a file to be tagged is a corpus, whose tokens are tagged anew, or holds text as `build` reads it.
import { FORMATS, recognise as recogniseCorpus, SAMPLE_LINES } from '../../annotated/formats/index.ts';
import { isMostly } from '../../annotated/formats/layout.ts';
import { type CorpusFormatName, listsReadings } from '../../annotated/formats/names.ts';
import type { TaggedToken } from '../../annotated/sentence.ts';
import { HalvecError } from '../../base/errors.ts';
import { recognise, type Skip } from '../../sources/recognise.ts';
import type { InputFormat } from './formats.ts';

const TAG_SHAPE = /^[A-Z][^a-z]*$/;
/** A line or two of prose may hold a slash, or end in an acronym. */
const TELLING_TOKENS = 4;

export const sampleOf = (head: string): string[] => head.split(/\r\n?|\n/, SAMPLE_LINES);

/** A list such as `vitamina C` or `chuva,SP` has the shape of tags too, but neither sentences nor punctuation. */
function isRunningText(sentences: TaggedToken[][]): boolean {
  const forms = sentences.flat().map(({ form }) => form);
  const hasSentences = sentences.filter(({ length }) => length > 1).length > 1;
  return (
    (hasSentences || forms.some((form) => /^\p{P}+$/u.test(form))) &&
    isMostly(forms, (form) => /^\p{Ll}/u.test(form) || !/^\p{L}/u.test(form))
  );
}

/** Taking prose for a tagged file would drop words as if they were tags, so tags must look like tags. */
function hasTags(sample: string[], format: CorpusFormatName, known: readonly string[]): boolean {
  const layout = FORMATS[format].layout?.(sample, 'upos');
  const sentences: TaggedToken[][] = [];
  const emit = ({ tokens }: { tokens: TaggedToken[] }): void => void sentences.push(tokens);
  const parser = FORMATS[format].parser({ name: '', column: 'upos', layout, tagsOptional: true, emit });
  for (const [index, line] of sample.entries()) {
    try {
      parser.line(line, index + 1);
    } catch (error) {
      // The reading proper will name it.
      if (!(error instanceof HalvecError)) throw error;
    }
  }
  parser.end();
  const tokens = sentences.flat();
  if (!isMostly(tokens, ({ form }) => form.split(' ', 3).length < 3)) return false;
  const isTelling = layout?.separator === '_' || layout?.separator === '\t';
  if (!isTelling && tokens.length < TELLING_TOKENS) return false;
  const goesByShape = isTelling || isRunningText(sentences);
  return isMostly(tokens, ({ tag }) => known.includes(tag) || (goesByShape && TAG_SHAPE.test(tag)));
}

export function corpusFormatOf(head: string, tags: readonly string[]): CorpusFormatName | undefined {
  const sample = sampleOf(head);
  const format = recogniseCorpus(sample);
  // Stand-off annotation has the root element of XCES, and no tokens.
  if (format === 'xces' || format === 'ccl') return /<tok\b/.test(head) ? format : undefined;
  // Prose may quote a comment of CoNLL-U.
  if (format === 'conllu') return /^\d[\d-]*\s/m.test(head) ? format : undefined;
  if (!format || listsReadings(format)) return format;
  return hasTags(sample, format, tags) ? format : undefined;
}

export const inputFormatOf = (name: string, head: string, tags: readonly string[]): InputFormat | Skip =>
  corpusFormatOf(head, tags) ?? recognise(name, head);
