import { FORMATS } from '../../annotated/formats/index.ts';
import type { CorpusFormatName } from '../../annotated/formats/names.ts';
import type { Column, Sentence, TaggedToken } from '../../annotated/sentence.ts';
import type { Block } from '../../text/blocks.ts';
import type { TextTagger } from '../text-tagger.ts';
import type { InputFormat, OutputFormat } from './formats.ts';

export interface InputBlock extends Block {
  name: string;
  firstLine: number;
  from: InputFormat;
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
  { text, name, firstLine }: InputBlock,
  format: CorpusFormatName,
  column: Column,
): Sentence[] {
  const sentences: Sentence[] = [];
  const parser = FORMATS[format].parser({
    name,
    column,
    tagsOptional: true,
    emit: (sentence) => sentences.push(sentence),
  });
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) parser.line(line, firstLine + index);
  parser.end();
  return sentences;
}

function writeSentence(
  sentence: Sentence,
  { to, name, namesFile }: BlockTask,
  column: Column,
  previous?: Sentence,
): string {
  if (to !== 'json' && to !== 'jsonl') return FORMATS[to].write(sentence, column, previous);
  const { tokens, multiwords, startsParagraph } = sentence;
  const json = JSON.stringify({ file: namesFile ? name : undefined, tokens, multiwords, startsParagraph });
  return to === 'json' ? `,\n${json}` : `${json}\n`;
}

export function tagBlock(tagger: TextTagger, task: BlockTask): TaggedBlock {
  const { from, to } = task;
  const wish = BARE_FORMATS.includes(to) ? 'tags' : 'confidences';
  const sentences =
    from === 'text'
      ? tagger.tagBlock(task, wish)
      : tagger.retag(
          from === 'tokens' ? splitTokens(task) : (task.parsed ?? parseCorpus(task, from, tagger.column)),
          wish,
        );
  // A treebank keeps the lemmas that it has, unless its whole morphology is being replaced.
  if (!BARE_FORMATS.includes(to)) tagger.lemmatise(sentences, from === 'conllu' && tagger.column !== 'feats');
  const result = { output: '', sentences: 0, tokens: 0 };
  for (const [index, sentence] of sentences.entries()) {
    const { length } = sentence.tokens;
    if (length > 0 || to === 'wordtag')
      result.output += writeSentence(sentence, task, tagger.column, sentences[index - 1]);
    if (length > 0) result.sentences++;
    result.tokens += length;
  }
  return result;
}
