import { newDocument } from '../../annotated/formats/conllu.ts';
import { FORMATS } from '../../annotated/formats/index.ts';
import type { Layout } from '../../annotated/formats/layout.ts';
import type { CorpusFormatName } from '../../annotated/formats/names.ts';
import type { Column, Sentence, TaggedToken } from '../../annotated/sentence.ts';
import { columnFor } from '../../annotated/upos.ts';
import type { Block } from '../../text/blocks.ts';
import { codePointOffsets } from '../../text/code-points.ts';
import type { Pipeline } from '../pipeline.ts';
import type { BlockFormat, OutputFormat } from './formats.ts';

/** A stretch of a block that is a document, or a part of one. */
export interface Span {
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
}

export interface TaggedBlock {
  /** In `json`, each sentence follows a comma. */
  output: string;
  sentences: number;
  tokens: number;
}

/** These hold no lemma and no confidence. */
const BARE_FORMATS: OutputFormat[] = ['wordtag', 'wordtag-lines', 'tsv'];
const FORMATS_WITH_OFFSETS: OutputFormat[] = ['conllu', 'json', 'jsonl'];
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

/** The document that a sentence is in, if the file has documents. */
type Origin = Pick<Span, 'document' | 'startsDocument'>;

/** Returns the function that is given each sentence in turn, and counts its offsets from its document's start. */
function createLocator({ text, offset, codePointOffset, spans }: InputBlock): (sentence: Sentence) => Origin {
  const all = spans ?? [{ start: 0, offset, codePointOffset }];
  const inCodePoints = codePointOffsets(text);
  let index = -1;
  return ({ tokens }) => {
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
    return { document: span.document, startsDocument };
  };
}

/** Returns the function that is given each sentence in turn, and writes it. */
function createSentenceWriter(task: BlockTask, column: Column): (sentence: Sentence) => string {
  const { from, to, name, namesFile } = task;
  const hasOffsets = (from === 'text' || from === 'tokens') && FORMATS_WITH_OFFSETS.includes(to);
  const locate = hasOffsets ? createLocator(task) : undefined;
  let previous: Sentence | undefined;
  return (sentence) => {
    const { document, startsDocument } = locate?.(sentence) ?? {};
    if (to === 'json' || to === 'jsonl') {
      const { tokens, multiwords, startsParagraph } = sentence;
      const json = JSON.stringify({
        file: namesFile ? name : undefined,
        document,
        tokens,
        multiwords,
        startsParagraph,
      });
      return to === 'json' ? `,\n${json}` : `${json}\n`;
    }
    const written = FORMATS[to].write(sentence, column, previous);
    previous = sentence;
    return startsDocument ? newDocument(`${namesFile ? `${name}#` : ''}${document}`) + written : written;
  };
}

export function tagBlock(tagger: Pipeline, task: BlockTask): TaggedBlock {
  const { from, to } = task;
  const withConfidences = !BARE_FORMATS.includes(to);
  const sentences =
    from === 'text'
      ? tagger.tagBlock(task, withConfidences)
      : tagger.retag(
          from === 'tokens' ? splitTokens(task) : (task.parsed ?? parseCorpus(task, from, tagger.column)),
          withConfidences,
        );
  // A treebank keeps the lemmas that it has, unless its whole morphology is being replaced.
  if (!BARE_FORMATS.includes(to)) tagger.lemmatise(sentences, from === 'conllu' && tagger.column !== 'feats');
  const result = { output: '', sentences: 0, tokens: 0 };
  const write = createSentenceWriter(task, task.column ?? columnFor(tagger.tags, tagger.column));
  for (const sentence of sentences) {
    const { length } = sentence.tokens;
    if (length > 0 || to === 'wordtag') result.output += write(sentence);
    if (length > 0) result.sentences++;
    result.tokens += length;
  }
  return result;
}
