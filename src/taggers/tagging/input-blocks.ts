import { recognise, SAMPLE_LINES } from '../../annotated/formats/index.ts';
import { listsReadings } from '../../annotated/formats/names.ts';
import { inputError } from '../../base/errors.ts';
import { readText, type TextOptions } from '../../io/lines.ts';
import { displayName } from '../../io/open-bytes.ts';
import { BLOCK_LENGTH, BlockCutter, type Cutting, cutAtSpace, proseCutting } from '../../text/blocks.ts';
import { rulesFor } from '../../text/languages/index.ts';
import type { TextTagger } from '../text-tagger.ts';
import type { InputFormat } from './formats.ts';
import { parsedBlocks } from './parsed-blocks.ts';
import type { InputBlock } from './tag-block.ts';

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

function cuttingFor(format: InputFormat, language: string, refuse: () => never): Cutting {
  if (format === 'text') return proseCutting(rulesFor(language));
  if (format === 'conllu')
    return { maxLength: MAX_CONLLU_SENTENCE, clean: afterLastBlankLine, forced: refuse };
  const clean = format === 'tokens' || format === 'wordtag' ? afterLastLine : afterLastBlankLine;
  return { maxLength: BLOCK_LENGTH, clean, forced: (window) => afterLastLine(window) || cutAtSpace(window) };
}

/** One line is enough, so that a dialogue is answered at once; comments and XML's first line say nothing. */
const showsFormat = (opening: string): boolean =>
  opening.length >= BLOCK_LENGTH ||
  (/^[^#\s].*\r?\n/m.test(opening.trimStart()) && !opening.trimStart().startsWith('<?xml'));

/** Taking prose for a tagged file would drop words as if they were tags, so tags must look like tags. */
function formatOf(opening: string, { tags }: TextTagger): InputFormat {
  const lines = opening.slice(0, BLOCK_LENGTH).split(LINE_ENDS, SAMPLE_LINES);
  const format = recognise(lines);
  if (!format || format === 'conllu' || listsReadings(format)) return format ?? 'text';
  const found = lines.join('\n').match(format === 'tsv' ? /(?<=\t)\S+/g : /(?<=_)[^_\s]+(?!\S)/g) ?? [];
  const likely = found.filter((tag) => tags.includes(tag) || /^[A-Z][^a-z]*$/.test(tag));
  return likely.length > found.length / 2 ? format : 'text';
}

/** Streams one input in blocks of whole sentences, each as soon as it is complete. */
export async function* inputBlocks(
  path: string,
  tagger: TextTagger,
  options: TextOptions & { from?: InputFormat },
): AsyncGenerator<InputBlock> {
  const name = displayName(path);
  const rest = readText(path, options);
  let opening = '';
  while (!options.from && !showsFormat(opening)) {
    const { value, done } = await rest.next();
    if (done) break;
    opening += value;
  }
  const from = options.from ?? formatOf(opening, tagger);
  async function* text(): AsyncGenerator<string> {
    yield opening;
    yield* rest;
  }
  if (listsReadings(from)) return yield* parsedBlocks(text(), name, from);
  let firstLine = 1;
  const refuse = (): never => {
    throw inputError(
      name,
      firstLine,
      'this sentence runs on for over a million characters. Put a blank line after each.',
    );
  };
  const cutter = new BlockCutter(cuttingFor(from, tagger.language, refuse));
  function* blocksOf(piece: string, isLast: boolean): Generator<InputBlock> {
    for (const block of cutter.push(piece, isLast)) {
      yield { ...block, name, firstLine, from };
      firstLine += block.text.match(LINE_ENDS)?.length ?? 0;
    }
  }
  for await (const piece of text()) yield* blocksOf(piece, false);
  yield* blocksOf('', true);
}
