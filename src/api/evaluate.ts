import type { Column } from '../annotated/sentence.ts';
import { UsageError } from '../base/errors.ts';
import { type AnalogyScore, scoreAnalogies } from '../scoring/analogies.ts';
import { readAnalogies, readWordPairs } from '../scoring/evaluation-sets.ts';
import { caselessLookup } from '../scoring/lookup.ts';
import { type PurityScore, scorePurity } from '../scoring/purity.ts';
import { type SimilarityScore, scoreSimilarity } from '../scoring/similarity.ts';
import { checkCount } from '../vectors/query.ts';
import type { VectorTable } from '../vectors/table.ts';
import { encodingsOf } from './encodings.ts';
import type { ReadOptions } from './load-vectors.ts';
import { withTable } from './lookups.ts';

export interface EvaluateOptions extends ReadOptions {
  vectors: string | VectorTable;
  /** Files of questions, four words a line. */
  analogies?: readonly string[];
  /** Files of word pairs, each with a score. */
  similarity?: readonly string[];
  /** Tagged corpora, each a file or a folder. */
  purity?: readonly string[];
  /** The CoNLL-U column that purity takes as the tag. Default: `upos`. */
  column?: Column;
  /** Analogies are asked and answered among this many of the most frequent words. Default: 30,000. */
  among?: number;
}

export interface Evaluation {
  analogies: ({ file: string } & AnalogyScore)[];
  similarity: ({ file: string } & SimilarityScore)[];
  /** Present when asked for. */
  purity?: ({ file: string } & PurityScore)[];
}

async function forEachFile<Result>(files: readonly string[], work: (file: string) => Promise<Result>) {
  const results: ({ file: string } & Result)[] = [];
  for (const file of files) results.push({ file, ...(await work(file)) });
  return results;
}

/** Measures vectors against analogies, judgements of similarity, and the tags of a corpus. */
export async function evaluate(options: EvaluateOptions): Promise<Evaluation> {
  const { analogies = [], similarity = [], purity = [], among = 30_000, vectors, column, signal } = options;
  if (analogies.length + similarity.length + purity.length === 0) {
    throw new UsageError('give at least one of --analogies, --similarity and --purity.');
  }
  checkCount('--among', among);
  const encodingOf = encodingsOf(options.encoding, [vectors, ...analogies, ...similarity, ...purity]);
  return withTable({ ...options, encoding: encodingOf(vectors) }, async (table) => {
    const rowOf = caselessLookup(table);
    const evaluation: Evaluation = {
      analogies: await forEachFile(analogies, async (file) =>
        scoreAnalogies(table, rowOf, await readAnalogies(file, encodingOf(file)), among, options),
      ),
      similarity: await forEachFile(similarity, async (file) =>
        scoreSimilarity(table, rowOf, await readWordPairs(file, encodingOf(file))),
      ),
    };
    if (purity.length === 0) return evaluation;
    const { streamCorpus } = await import('../annotated/read.ts');
    evaluation.purity = await forEachFile(purity, (file) =>
      scorePurity(
        table,
        rowOf,
        streamCorpus([file], { encoding: encodingOf(file), column, signal }),
        options,
      ),
    );
    return evaluation;
  });
}
