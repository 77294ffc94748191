import { formatByExtension, listsReadings, WRITTEN_FORMATS, writtenAs } from '../annotated/formats/names.ts';
import { LEXICON_FORMAT } from '../annotated/lexicon/lexicon.ts';
import { readLexicon } from '../annotated/lexicon/read.ts';
import { readCorpus } from '../annotated/read.ts';
import type { Control } from '../base/progress.ts';
import type { ByInput } from '../io/by-input.ts';
import { writeContainer } from '../io/container-file.ts';
import { checkNotInput, withOutput } from '../io/output.ts';
import { sumOf } from '../jobs/ranges.ts';
import { type Reanalysis, reanalyse } from '../segmentation/reanalyse.ts';
import { prepare } from '../taggers/training/prepared-corpus.ts';
import { DEFAULT_LANGUAGE, languageCode } from '../text/settings.ts';
import { type ConvertOptions, type CorpusSize, pathsOf, sizeOf, writeCorpus } from './corpus.ts';

export interface LexiconOptions extends Control {
  /** Lines of form, lemma and tags, as Morfeusz and Morfologik publish them; `-` for standard input. */
  input: string;
  output: string;
  encoding?: ByInput;
}

export interface ReanalyseOptions extends ConvertOptions, Control {
  /** A dictionary, compiled or not. */
  lexicon: string;
  /** Default: what the corpus declares, else `pt`. */
  lang?: string;
}

/** Compiles a morphological dictionary into a file that opens at once. */
export async function lexicon(options: LexiconOptions): Promise<{ bytes: number }> {
  checkNotInput(options.output, [options.input]);
  const { arrays } = await readLexicon(options.input, options);
  options.signal?.throwIfAborted();
  await writeContainer(options.output, LEXICON_FORMAT, {}, arrays);
  return { bytes: sumOf(Object.values(arrays), ({ byteLength }) => byteLength) };
}

/** Writes a gold corpus with a dictionary's readings as each token's candidates. */
export async function corpusReanalyse(options: ReanalyseOptions): Promise<CorpusSize & Reanalysis> {
  const { inputs, output, column, lang } = options;
  return withOutput(output, [...(await pathsOf(inputs)), options.lexicon], async (write) => {
    const { sentences, format, tagset, language = DEFAULT_LANGUAGE } = await readCorpus(inputs, options);
    const { analyser } = prepare(sentences, { tagset, lexicon: await readLexicon(options.lexicon, options) });
    const result = reanalyse(sentences, analyser, lang ? languageCode(lang) : language);
    const own = writtenAs(format, output);
    const to =
      options.to ?? formatByExtension(output, WRITTEN_FORMATS) ?? (listsReadings(own) ? own : 'xces');
    await writeCorpus(sentences, to, column, write);
    return { ...sizeOf(sentences), ...result };
  });
}
