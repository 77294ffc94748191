import { FORMATS } from '../../annotated/formats/index.ts';
import type { CorpusFormatName } from '../../annotated/formats/names.ts';
import type { Sentence } from '../../annotated/sentence.ts';
import { splitLines } from '../../io/lines.ts';
import type { InputBlock } from './tag-block.ts';

const BLOCK_SENTENCES = 400;

/** Streams a corpus whose text cannot be parsed in pieces, as XML cannot, in blocks of parsed sentences. */
export async function* parsedBlocks(
  text: AsyncIterable<string>,
  name: string,
  from: CorpusFormatName,
): AsyncGenerator<InputBlock> {
  const parsed: Sentence[] = [];
  const emit = (sentence: Sentence): number => parsed.push(sentence);
  const parser = FORMATS[from].parser({ name, column: 'upos', tagsOptional: true, emit });
  const take = (count: number): InputBlock => ({
    text: '',
    offset: 0,
    codePointOffset: 0,
    name,
    firstLine: 1,
    from,
    parsed: parsed.splice(0, count),
  });
  for await (const { lines, firstLine } of splitLines(text, name)) {
    for (let index = 0; index < lines.length; index++) parser.line(lines[index], firstLine + index);
    // Whether a space follows a sentence is said with the next one.
    while (parsed.length > BLOCK_SENTENCES) yield take(BLOCK_SENTENCES);
  }
  parser.end();
  yield take(parsed.length);
}
