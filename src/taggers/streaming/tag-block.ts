import { placeEntities } from '../../annotated/entity-marks.ts';
import { newDocument } from '../../annotated/formats/conllu.ts';
import { FORMATS } from '../../annotated/formats/index.ts';
import type { Layout } from '../../annotated/formats/layout.ts';
import type { CorpusFormatName } from '../../annotated/formats/names.ts';
import type { Column, Sentence, TaggedToken } from '../../annotated/sentence.ts';
import { columnFor } from '../../annotated/upos.ts';
import { sumOf } from '../../base/arrays.ts';
import type { Block } from '../../text/blocks.ts';
import { codePointOffsets } from '../../text/code-points.ts';
import type { Pipeline } from '../pipeline.ts';
import { type BlockFormat, holdsJson, type OutputFormat } from './formats.ts';
import { type Doubt, doubtOf, leastSureOf } from './least-sure.ts';
import type { RecordFrame } from './record-frames.ts';

/** A stretch of a block that is a document, or a part of one. */
export interface Span extends Partial<RecordFrame> {
  /** Where it starts in the block. */
  start: number;
  /** Where it starts in its document, in UTF-16 units and in code points. */
  offset: number;
  codePointOffset: number;
  /** The document's id, or else its number in the file. */
  document?: string;
  startsDocument?: boolean;
}

export interface InputBlock extends Block {
  codePointOffset: number;
  name: string;
  firstLine: number;
  from: BlockFormat;
  layout?: Layout;
  /** For CoNLL-U input, whose own tags have a say in it. */
  column?: Column;
  /** In a file of documents. */
  spans?: Span[];
  /** In place of the text. */
  parsed?: Sentence[];
}

export interface BlockTask extends InputBlock {
  to: OutputFormat;
  /** Name the input in each sentence's JSON. */
  namesFile: boolean;
  /** Write each record with its own fields, which its spans hold. */
  writesRecords?: boolean;
  /** Give so many `doubts` in place of the output. */
  leastSure?: number;
}

export interface TaggedBlock {
  /** In `json`, each sentence follows a comma. */
  output: string;
  sentences: number;
  tokens: number;
  doubts?: (Doubt & { output: string })[];
}

/** These hold no lemma and no confidence. */
const BARE_FORMATS: OutputFormat[] = ['wordtag', 'wordtag-lines', 'tsv'];
const [LINE_FEED, RETURN, SPACE] = [10, 13, 32];

/** A blank line is a sentence of no tokens, so that the lines of input and output can stay parallel. */
function splitTokens({ text, offset }: Block): Sentence[] {
  const sentences: Sentence[] = [];
  let tokens: TaggedToken[] = [];
  let start = 0;
  for (let end = 0; end <= text.length; end++) {
    const code = end < text.length ? text.charCodeAt(end) : 0;
    if (code > SPACE) continue;
    if (end > start) {
      tokens.push({
        form: text.slice(start, end),
        tag: '',
        start: offset + start,
        end: offset + end,
        confidence: 0,
      });
    }
    start = end + 1;
    if (
      code === LINE_FEED ||
      (code === RETURN && text[start] !== '\n') ||
      (end === text.length && tokens.length > 0)
    ) {
      sentences.push({ tokens });
      tokens = [];
    }
  }
  return sentences;
}

function parseCorpus(
  { text, name, firstLine, layout }: InputBlock,
  format: CorpusFormatName,
  column: Column,
): Sentence[] {
  const sentences: Sentence[] = [];
  const parser = FORMATS[format].parser({
    name,
    column,
    layout,
    tagsOptional: true,
    emit: (sentence) => sentences.push(sentence),
  });
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) parser.line(line, firstLine + index);
  parser.end();
  return sentences;
}

/** The document that a sentence is in, if the file has documents, and the index of its span. */
type Origin = Pick<Span, 'document' | 'startsDocument'> & { index: number };

/** Returns the function that is given each sentence in turn, and counts its offsets from its document's start. */
function createLocator({ text, offset, codePointOffset, spans }: InputBlock): (sentence: Sentence) => Origin {
  const all = spans ?? [{ start: 0, offset, codePointOffset }];
  const inCodePoints = codePointOffsets(text);
  let index = -1;
  return (sentence) => {
    const { tokens } = sentence;
    const first = (tokens[0].start as number) - offset;
    let startsDocument = false;
    while (all[index + 1]?.start <= first) startsDocument = all[++index].startsDocument || startsDocument;
    const span = all[index];
    const [shift, codePointShift] = [
      span.offset - span.start,
      span.codePointOffset - inCodePoints(span.start),
    ];
    for (const token of tokens) {
      const [start, end] = [(token.start as number) - offset, (token.end as number) - offset];
      token.start = start + shift;
      token.end = end + shift;
      token.codePointStart = inCodePoints(start) + codePointShift;
      token.codePointEnd = inCodePoints(end) + codePointShift;
    }
    placeEntities(sentence);
    return { document: span.document, startsDocument, index };
  };
}

const jsonOf = (
  { tokens, multiwords, entities, startsParagraph }: Sentence,
  file?: string,
  document?: string,
) => JSON.stringify({ file, document, tokens, multiwords, entities, startsParagraph });

/** The sentences of a record that began in an earlier block follow a comma. */
function writeRecords(task: BlockTask, sentences: Sentence[]): string {
  const { spans = [], to } = task;
  const locate = createLocator(task);
  const bySpan = spans.map((): string[] => []);
  for (const sentence of sentences) bySpan[locate(sentence).index].push(jsonOf(sentence));
  const records = spans.map(({ opening, closing = '' }, index) => {
    const json = bySpan[index].join();
    // With so many quotes, `replaceAll` takes eight times as long.
    return (opening ?? (json && ',')) + (to === 'csv' ? json.split('"').join('""') : json) + closing;
  });
  return records.join('');
}

/** Returns the function that is given each sentence in turn, and writes it. */
function createSentenceWriter(task: BlockTask, column: Column): (sentence: Sentence) => string {
  const { from, to, name, namesFile, leastSure } = task;
  const hasOffsets = (from === 'text' || from === 'tokens') && (to === 'conllu' || holdsJson(to));
  const locate = hasOffsets ? createLocator(task) : undefined;
  let previous: Sentence | undefined;
  return (sentence) => {
    const { document, startsDocument } = locate?.(sentence) ?? {};
    if (holdsJson(to)) {
      const json = jsonOf(sentence, namesFile ? name : undefined, document);
      return to === 'json' ? `,\n${json}` : `${json}\n`;
    }
    const written = FORMATS[to].write(sentence, column, previous);
    // The least sure are taken out of their order, so each must stand alone.
    if (!leastSure) previous = sentence;
    const namesDocument = leastSure ? document !== undefined : startsDocument;
    return namesDocument ? newDocument(`${namesFile ? `${name}#` : ''}${document}`) + written : written;
  };
}

export function tagBlock(tagger: Pipeline, task: BlockTask): TaggedBlock {
  const { from, to, leastSure } = task;
  const withConfidences = !BARE_FORMATS.includes(to) || leastSure !== undefined;
  const sentences =
    from === 'text'
      ? tagger.tagBlock(task, withConfidences)
      : tagger.retag(
          from === 'tokens' ? splitTokens(task) : (task.parsed ?? parseCorpus(task, from, tagger.column)),
          withConfidences,
        );
  // A treebank keeps the lemmas that it has, unless its whole morphology is being replaced.
  if (!BARE_FORMATS.includes(to)) tagger.lemmatise(sentences, from === 'conllu' && tagger.column !== 'feats');
  const worded = sentences.filter(({ tokens }) => tokens.length > 0);
  const size = { sentences: worded.length, tokens: sumOf(worded, ({ tokens }) => tokens.length) };
  if (task.writesRecords) return { ...size, output: writeRecords(task, worded) };
  const write = createSentenceWriter(task, task.column ?? columnFor(tagger.tags, tagger.column));
  if (!leastSure) return { ...size, output: (to === 'wordtag' ? sentences : worded).map(write).join('') };
  const doubts = worded.map((sentence) => ({ ...doubtOf(sentence), output: write(sentence) }));
  return { ...size, output: '', doubts: leastSureOf(doubts, leastSure) };
}
