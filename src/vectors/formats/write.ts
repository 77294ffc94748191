import { createWriteStream } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { HalvecError, UsageError } from '../../base/errors.ts';
import { writeAtomically } from '../../io/atomic.ts';
import { writeVectorFile } from '../file.ts';
import { VectorTable } from '../table.ts';
import * as layouts from './encode.ts';
import { NLPNET_FILES, type OutputFormat } from './names.ts';
import { wordFileFor } from './word-files.ts';

interface Writer {
  layout(table: VectorTable): layouts.Layout;
  /** The characters that a word cannot hold. */
  reserved?: RegExp;
  /** A second file, for the words. */
  wordFile?: { path(output: string): string; lines(table: VectorTable): string[] };
}

const STANDARD_OUTPUT = '-';
const BLOCK_ROWS = 4096;
const WHITE_SPACE = /[\0\t-\r ]/g;
const LINE_BREAKS_AND_EDGES = /[\0\t-\r]|^ | $/g;
const ENDINGS: [RegExp, OutputFormat][] = [
  [/\.bin(?:\.gz)?$/i, 'word2vec-binary'],
  [/\.vec(?:\.gz)?$/i, 'fasttext'],
  [/\.npy(?:\.gz)?$/i, 'npy'],
  [/\.tsv(?:\.gz)?$/i, 'projector'],
  [/\.halvec(?:\.gz)?$/i, 'halvec'],
];

const wordLines = ({ words }: VectorTable): string[] => [...words];

/** The projector takes the first line for a header if and only if it has several columns. */
function metadataLines(table: VectorTable): string[] {
  const { frequencies } = table;
  if (!frequencies) return wordLines(table);
  return ['word\tfrequency', ...wordLines(table).map((word, row) => `${word}\t${frequencies[row]}`)];
}

const WRITERS: Record<Exclude<OutputFormat, 'halvec'>, Writer> = {
  word2vec: { layout: layouts.word2vecLayout, reserved: WHITE_SPACE },
  fasttext: { layout: layouts.word2vecLayout, reserved: WHITE_SPACE },
  glove: { layout: layouts.gloveLayout, reserved: WHITE_SPACE },
  'word2vec-binary': { layout: layouts.word2vecBinaryLayout, reserved: WHITE_SPACE },
  semanticvectors: { layout: layouts.semanticVectorsLayout, reserved: /[\0\t-\r|]/g },
  'semanticvectors-binary': { layout: layouts.semanticVectorsBinaryLayout },
  npy: {
    layout: layouts.npyLayout,
    reserved: LINE_BREAKS_AND_EDGES,
    wordFile: { path: wordFileFor, lines: wordLines },
  },
  nlpnet: {
    layout: layouts.nlpnetLayout,
    reserved: LINE_BREAKS_AND_EDGES,
    wordFile: { path: (folder) => join(folder, NLPNET_FILES.vocabulary), lines: wordLines },
  },
  projector: {
    layout: layouts.projectorLayout,
    reserved: LINE_BREAKS_AND_EDGES,
    wordFile: {
      path: (output) => output.replace(/(?:\.tsv)?(?:\.gz)?$/i, '.metadata.tsv'),
      lines: metadataLines,
    },
  },
};

export const formatForName = (path: string): OutputFormat =>
  ENDINGS.find(([ending]) => ending.test(path))?.[1] ?? 'word2vec';

/** The files that an output consists of, the one with the numbers first. */
export function outputFiles(output: string, format: OutputFormat): string[] {
  const wordFile = format === 'halvec' ? undefined : WRITERS[format].wordFile;
  if (output === STANDARD_OUTPUT && (wordFile || format === 'halvec')) {
    throw new UsageError(`${format} cannot go to standard output. Give \`output\` a path.`);
  }
  if (/\.(?:bz2|xz|zst|zip)$/i.test(output) || (format === 'halvec' && /\.gz$/i.test(output))) {
    throw new UsageError(
      `${output}: only gzip is written, and not for halvec's own format. Change the ending.`,
    );
  }
  const first = format === 'nlpnet' ? join(output, NLPNET_FILES.matrix) : output;
  return wordFile ? [first, wordFile.path(output)] : [first];
}

/** Puts a look-alike for each reserved character: a broken bar for a bar, else a no-break space. */
function respell(table: VectorTable, reserved: RegExp | undefined): { table: VectorTable; respelt: number } {
  const mayBeReserved = table.words.bytes.some((byte) => byte <= 0x20 || byte === 0x7c);
  if (!reserved || !mayBeReserved) return { table, respelt: 0 };
  const words = [...table.words];
  const made = new Set<string>();
  for (const [row, word] of words.entries()) {
    words[row] = word.replace(reserved, (character) => (character === '|' ? '¦' : '\u00a0'));
    if (words[row] === word) continue;
    if (made.has(words[row]) || table.words.indexOf(words[row]) >= 0) {
      const advice = 'Write semanticvectors-binary or halvec, or leave one out with `vocabulary`.';
      throw new HalvecError(`"${word}" cannot be told from another word in this format. ${advice}`);
    }
    made.add(words[row]);
  }
  return { table: new VectorTable({ ...table, words }), respelt: made.size };
}

function* blocksOf(table: VectorTable, advance: (rows: number) => void): Iterable<Float32Array> {
  for (let start = 0; start < table.size; start += BLOCK_ROWS) {
    const end = Math.min(table.size, start + BLOCK_ROWS);
    yield table.readRows(start, end);
    advance(end - start);
  }
}

/** Returns how many words had to be spelt otherwise. */
export async function writeVectors(
  source: VectorTable,
  output: string,
  format: OutputFormat,
  advance: (rows: number) => void,
  options?: { quantize: boolean },
): Promise<number> {
  const [path, wordPath] = outputFiles(output, format);
  if (format === 'halvec') {
    await writeVectorFile(path, { ...source, rows: blocksOf(source, advance) }, options);
    return 0;
  }
  const { layout, reserved, wordFile } = WRITERS[format];
  const { table, respelt } = respell(source, reserved);
  const bytes = layouts.encodeRows(table, layout(table), advance);
  if (path === STANDARD_OUTPUT) {
    await pipeline(bytes, process.stdout, { end: false });
    return respelt;
  }
  await writeAtomically(path, async (temporaryPath) => {
    const file = createWriteStream(temporaryPath, { highWaterMark: 2 ** 22 });
    await (/\.gz$/i.test(path) ? pipeline(bytes, createGzip({ level: 1 }), file) : pipeline(bytes, file));
    const text = wordFile && `${wordFile.lines(table).join('\n')}\n`;
    if (text) await writeAtomically(wordPath, (temporaryWordPath) => writeFile(temporaryWordPath, text));
  });
  return respelt;
}
