import { join } from 'node:path';
import { createWriter } from '../annotated/formats/index.ts';
import {
  formatByExtension,
  WRITTEN_FORMATS,
  type WrittenFormatName,
  writtenAs,
} from '../annotated/formats/names.ts';
import { type CorpusPart, corpusFiles, readCorpus, streamCorpus } from '../annotated/read.ts';
import { readCorrections } from '../annotated/revision/corrections.ts';
import { Reviser, type RevisionReport } from '../annotated/revision/reviser.ts';
import type { Column, Sentence } from '../annotated/sentence.ts';
import { type CorpusStats, describeCorpora } from '../annotated/stats.ts';
import { sumOf } from '../base/arrays.ts';
import { UsageError } from '../base/errors.ts';
import { checkNotInput, withOutput } from '../io/output.ts';
import type { Options } from '../options/index.ts';

export interface CorpusSize {
  sentences: number;
  tokens: number;
}

export const sizeOf = (sentences: Sentence[]): CorpusSize => ({
  sentences: sentences.length,
  tokens: sumOf(sentences, ({ tokens }) => tokens.length),
});

export const pathsOf = async (inputs: string[]): Promise<string[]> =>
  (await corpusFiles(inputs)).map((file) => file.path);

export async function writeCorpus(
  sentences: Sentence[],
  to: WrittenFormatName,
  column: Column | undefined,
  write: (text: string) => unknown,
): Promise<void> {
  const writer = createWriter(to, column);
  for (let start = 0; start < sentences.length; start += 1000)
    await write(writer(sentences.slice(start, start + 1000)));
  await write(writer.end());
}

/** Streams a corpus through `change` to the output. */
async function rewrite(
  options: Options<'corpusRevise'>,
  change: (part: CorpusPart) => Sentence[],
  usualFormat?: WrittenFormatName,
): Promise<CorpusSize> {
  const { inputs, output, column, corrections } = options;
  const to = options.to ?? formatByExtension(output, WRITTEN_FORMATS) ?? usualFormat;
  return withOutput(output, (await pathsOf(inputs)).concat(corrections ?? []), async (write) => {
    const total = { sentences: 0, tokens: 0 };
    let writer = to && createWriter(to, column);
    for await (const part of streamCorpus(inputs, options)) {
      writer ??= createWriter(writtenAs(part.format, output), column);
      const sentences = change(part);
      await write(writer(sentences));
      total.sentences += sentences.length;
      total.tokens += sizeOf(sentences).tokens;
    }
    await write(writer?.end() ?? '');
    return total;
  });
}

/** Writes tagged corpora in another format. */
export const corpusConvert = (options: Options<'corpusConvert'>): Promise<CorpusSize> =>
  rewrite(options, (part) => part.sentences);

/** Counts each input's sentences, tokens and tags. */
export const corpusStats = (options: Options<'corpusStats'>): Promise<CorpusStats> =>
  describeCorpora(options.inputs, options);

/** Cleans a corpus in Mac-Morpho's original annotation. The output defaults to `wordtag`. */
export async function corpusRevise(options: Options<'corpusRevise'>): Promise<CorpusSize & RevisionReport> {
  const reviser = new Reviser(
    options.corrections ? await readCorrections(options.corrections, options.encoding) : new Map(),
  );
  return { ...(await rewrite(options, (part) => reviser.revise(part), 'wordtag')), ...reviser.report() };
}

/** Deals a corpus's sentences out to training and test files. */
export async function corpusSplit(
  options: Options<'corpusSplit'>,
): Promise<{ files: ({ path: string } & CorpusSize)[] }> {
  const { inputs, output, folds, column } = options;
  if (folds !== undefined && options.every !== undefined)
    throw new UsageError('give `every` or `folds`, not both.');
  const every = folds ?? options.every ?? 10;
  const { sentences, format } = await readCorpus(inputs, options);
  if (sentences.length < every) {
    throw new UsageError(
      `${sentences.length} sentences are too few to test on one in ${every}. If the corpus lacks sentence marks, run corpus revise.`,
    );
  }
  const to = options.to ?? writtenAs(format);
  const extension = to.startsWith('wordtag') ? 'txt' : to === 'xces' || to === 'ccl' ? 'xml' : to;
  const parts = Array.from({ length: folds ?? 1 }, (_, fold) =>
    ['train', 'test'].map((role) => ({
      path: join(output, `${role}${folds ? `-${fold + 1}` : ''}.${extension}`),
      holds: (_: Sentence, index: number) =>
        (index % every === (folds ? fold : every - 1)) === (role === 'test'),
    })),
  ).flat();
  const paths = await pathsOf(inputs);
  for (const { path } of parts) checkNotInput(path, paths);
  const files = [];
  for (const { path, holds } of parts) {
    options.signal?.throwIfAborted();
    const part = sentences.filter(holds);
    await withOutput<string, void>(path, [], (write) => writeCorpus(part, to, column, write));
    files.push({ path, ...sizeOf(part) });
  }
  return { files };
}
