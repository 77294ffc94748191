import { formatByExtension, listsReadings, WRITTEN_FORMATS, writtenAs } from '../annotated/formats/names.ts';
import { describeLexicon } from '../annotated/lexicon/describe.ts';
import { LEXICON_FORMAT } from '../annotated/lexicon/lexicon.ts';
import { readLexicon } from '../annotated/lexicon/read.ts';
import { readCorpus } from '../annotated/read.ts';
import { sumOf } from '../base/arrays.ts';
import { writeContainer } from '../io/container-file.ts';
import { checkNotInput, withOutput } from '../io/output.ts';
import type { Options } from '../options/index.ts';
import { type Reanalysis, reanalyse } from '../segmentation/reanalyse.ts';
import { prepare } from '../taggers/training/prepared-corpus.ts';
import { DEFAULT_LANGUAGE } from '../text/settings.ts';
import { type CorpusSize, pathsOf, sizeOf, writeCorpus } from './corpus.ts';

/** Compiles a morphological dictionary into a file that opens at once. */
export async function lexicon(options: Options<'lexicon'>): Promise<{ bytes: number }> {
  checkNotInput(options.output, [options.input]);
  const { arrays } = await readLexicon(options.input, options);
  options.signal?.throwIfAborted();
  await writeContainer(options.output, LEXICON_FORMAT, {}, arrays);
  return { bytes: sumOf(Object.values(arrays), ({ byteLength }) => byteLength) };
}

export const readLexiconInfo = async (path: string) => describeLexicon(await readLexicon(path));

/** Writes a gold corpus with a dictionary's readings as each token's candidates. */
export async function corpusReanalyse(options: Options<'corpusReanalyse'>): Promise<CorpusSize & Reanalysis> {
  const { inputs, output, column, lang } = options;
  return withOutput(output, [...(await pathsOf(inputs)), options.lexicon], async (write) => {
    const { sentences, format, tagset, language = DEFAULT_LANGUAGE } = await readCorpus(inputs, options);
    const { analyser } = prepare(sentences, { tagset, lexicon: await readLexicon(options.lexicon, options) });
    const result = reanalyse(sentences, analyser, lang ?? language);
    const own = writtenAs(format, output);
    const to =
      options.to ?? formatByExtension(output, WRITTEN_FORMATS) ?? (listsReadings(own) ? own : 'xces');
    await writeCorpus(sentences, to, column, write);
    return { ...sizeOf(sentences), ...result };
  });
}
