import { uposOf } from '../../annotated/formats/conllu-parser.ts';
import { FORMATS } from '../../annotated/formats/index.ts';
import { listsReadings } from '../../annotated/formats/names.ts';
import { columnFor } from '../../annotated/upos.ts';
import { fileError, inputError } from '../../base/errors.ts';
import { decodeText } from '../../io/lines.ts';
import { displayName, type ReadOptions } from '../../io/open-bytes.ts';
import type { Format, InputOptions } from '../../sources/input-options.ts';
import type { ListedFile } from '../../sources/inputs.ts';
import { type OpenFile, openFile, type Reader } from '../../sources/open.ts';
import { recognise } from '../../sources/recognise.ts';
import type { Reading } from '../../sources/stored-file.ts';
import { BLOCK_LENGTH, BlockCutter, type Cutting, cutAtSpace } from '../../text/blocks.ts';
import { countCodePoints } from '../../text/code-points.ts';
import { ALL_LINES, findWrapping, unwrapInPlace } from '../../text/wrapping.ts';
import type { Pipeline } from '../pipeline.ts';
import { DocumentPacker, type Packing } from './document-blocks.ts';
import { type BlockFormat, type InputFormat, isBlockFormat } from './formats.ts';
import { corpusFormatOf, inputFormatOf, sampleOf } from './input-format.ts';
import { parsedBlocks } from './parsed-blocks.ts';
import { type RecordOptions, recordBlocks, recordFormatOf } from './record-blocks.ts';
import type { InputBlock } from './tag-block.ts';

export type TagReading = Pick<InputOptions, 'textField' | 'skipErrors'> &
  Pick<Reading, 'skip'> &
  Packing & { records?: RecordOptions };

const RECORD_FORMATS: Format[] = ['jsonl', 'json', 'parquet'];
const MAX_CONLLU_SENTENCE = 2 ** 20;
const LINE_ENDS = /\r\n?|\n/g;
const BLANK_LINES = /(?:\n[ \t]*\r?\n|\r[ \t]*\r(?=[^\n]))/g;

/** A return at the window's end may be half of a CRLF. */
const afterLastLine = (window: string): number =>
  Math.max(window.lastIndexOf('\n'), window.slice(0, -1).lastIndexOf('\r')) + 1;

function afterLastBlankLine(window: string): number {
  const blank = [...window.matchAll(BLANK_LINES)].at(-1);
  return blank ? blank.index + blank[0].length : 0;
}

function cuttingFor(format: BlockFormat, tagger: Pipeline, refuse: () => never): Cutting {
  if (format === 'text') return tagger.cutting;
  if (format === 'conllu')
    return { maxLength: MAX_CONLLU_SENTENCE, clean: afterLastBlankLine, forced: refuse };
  const clean = format === 'tokens' || format === 'wordtag' ? afterLastLine : afterLastBlankLine;
  return { maxLength: BLOCK_LENGTH, clean, forced: (window) => afterLastLine(window) || cutAtSpace(window) };
}

async function* textBlocks(
  { name, bytes, head }: OpenFile<InputFormat>,
  from: BlockFormat,
  tagger: Pipeline,
  { wrapped, blockLength }: Packing,
): AsyncGenerator<InputBlock> {
  let text: AsyncIterable<string> = decodeText(bytes, name, 'utf-8');
  if (listsReadings(from)) return yield* parsedBlocks(text, name, from);
  if (from === 'text' && wrapped !== false) {
    const wrapping = wrapped ? ALL_LINES : findWrapping(head);
    if (wrapping) text = unwrapInPlace(text, wrapping);
  }
  const isCorpus = from !== 'text' && from !== 'tokens';
  const layout = isCorpus ? FORMATS[from].layout?.(sampleOf(head), 'upos') : undefined;
  const column =
    from === 'conllu' ? columnFor(tagger.tags, tagger.column, uposOf(sampleOf(head))) : undefined;
  let [firstLine, codePointOffset] = [1, 0];
  const refuse = (): never => {
    throw inputError(
      name,
      firstLine,
      'this sentence runs on for over a million characters. Put a blank line after each.',
    );
  };
  const cutter = new BlockCutter(cuttingFor(from, tagger, refuse));
  function* blocksOf(piece: string, isLast: boolean): Generator<InputBlock> {
    for (const block of cutter.push(piece, isLast)) {
      yield { ...block, codePointOffset, name, firstLine, from, layout, column, linesEnd: wrapped === false };
      firstLine += block.text.match(LINE_ENDS)?.length ?? 0;
      codePointOffset += countCodePoints(block.text);
    }
  }
  for await (const piece of text)
    for (let at = 0; at < piece.length; at += blockLength)
      yield* blocksOf(piece.slice(at, at + blockLength), false);
  yield* blocksOf('', true);
}

async function* documentBlocks(
  file: OpenFile<Exclude<Format, 'text'>>,
  { language, cutting }: Pipeline,
  reading: Reading,
  packing: Packing,
): AsyncGenerator<InputBlock> {
  const { readDocuments } = await import('../../sources/documents.ts');
  const { name, format } = file;
  const packer = new DocumentPacker(cutting, {
    ...packing,
    name,
    holdsRecords: RECORD_FORMATS.includes(format),
  });
  for await (const documents of readDocuments(file, reading, language)) {
    for (const document of documents) for (const block of packer.push(document)) yield block;
    // The other formats give a document at a time, and a block for each would be slow.
    if (reading.isLive && format === 'jsonl') yield* packer.flush();
  }
  yield* packer.flush();
}

/** Streams one input file in blocks of whole sentences, each as soon as it is complete. */
export function inputBlocks(
  file: ListedFile<InputFormat>,
  tagger: Pipeline,
  { wrapped, textField, skipErrors = false, skip, records, blockLength }: TagReading,
  options: ReadOptions,
): AsyncGenerator<InputBlock> {
  const decompression = { onLostBlock: skipErrors ? () => skip('corrupt bzip2 blocks') : undefined };
  const reading = { textField, skipErrors, skip, decompression, isLive: file.isStream };
  const packing = { wrapped, blockLength };
  const reader: Reader<InputFormat, InputBlock> = {
    ...reading,
    from: file.from,
    encoding: file.encoding,
    recognise: (name, head) =>
      records
        ? recordFormatOf(name, head, file.isNamed && name === displayName(file.path), textField)
        : inputFormatOf(name, head, tagger.tags),
    read(opened) {
      const { name, head, format } = opened;
      if (records) return recordBlocks(opened, tagger, reading, records, packing);
      if (format === 'csv') throw fileError(name, 'name the column that holds the text with `textField`.');
      // These two names stand both for tagged corpora and for documents.
      if (format === 'xces' || format === 'tei') {
        const isTagged = recognise(name, head) !== 'xces' || corpusFormatOf(head, tagger.tags);
        if (!isTagged) return documentBlocks({ ...opened, format: 'xces' }, tagger, reading, { blockLength });
      }
      return isBlockFormat(format)
        ? textBlocks(opened, format, tagger, packing)
        : documentBlocks({ ...opened, format }, tagger, reading, packing);
    },
  };
  return openFile(file, reader, options);
}
