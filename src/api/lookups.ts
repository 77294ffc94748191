import { UsageError } from '../base/errors.ts';
import { startStage } from '../base/progress.ts';
import type { Options } from '../options/index.ts';
import { searchInTurns } from '../vectors/batches.ts';
import { isText, type Query } from '../vectors/query.ts';
import type { ExplainedNeighbor } from '../vectors/shared-context.ts';
import { type Marks, marksOf, rareWordsOf, type VectorTable } from '../vectors/table.ts';
import { type LoadOptions, withVectors } from './load-vectors.ts';

/** The server and the prompt give a loaded table, and none of the options of reading. */
type Lookup<
  Name extends 'neighbors' | 'similarity' | 'analogy',
  Needed extends keyof Options<Name>,
> = Partial<Options<Name>> & Pick<Options<Name>, Needed>;

/** For fewer, the code of threads is not worth loading. */
const MANY_QUERIES = 32;

export interface Neighborhood extends Marks {
  /** The query as it was asked. */
  word: string;
  neighbors: ExplainedNeighbor[];
}

export async function withTable<Result>(
  options: LoadOptions & { vectors: string | VectorTable; limit?: number },
  use: (table: VectorTable) => Result | Promise<Result>,
): Promise<Result> {
  return typeof options.vectors === 'string'
    ? withVectors(options.vectors, options, use)
    : use(options.infer ? options.vectors.inferring() : options.vectors);
}

function describeQuery(query: Query): string {
  if (typeof query === 'string') return query;
  if ('length' in query) return JSON.stringify(Array.from(query));
  return [query.positive.map(describeQuery).join(' + '), ...(query.negative ?? []).map(describeQuery)]
    .join(' - ')
    .trim();
}

/** The nearest words to each word, expression or vector. */
export async function neighbors(
  options: Lookup<'neighbors', 'vectors' | 'queries'>,
): Promise<Neighborhood[]> {
  const { vectors, queries, k, minCount, skipVariants, explain, signal } = options;
  if (explain && typeof vectors !== 'string') {
    throw new UsageError("`explain` reads a space's counts, so give its path as the vectors, not a table.");
  }
  const explainer = explain && (await (await import('./explain.ts')).openExplainer(vectors as string));
  return withTable(options, async (table) => {
    const advance = startStage({ signal }, 'searching', 'queries');
    const run =
      queries.length < MANY_QUERIES
        ? searchInTurns
        : (await import('../vectors/search-threads.ts')).searchOnThreads(options.threads);
    const found = await table.neighborsBy(run, queries, { k, minCount, skipVariants }, advance);
    const answers = queries.map((query, index) => ({
      word: describeQuery(query),
      ...marksOf(table, query),
      ...rareWordsOf(table, query),
      neighbors: found[index],
    }));
    return explainer ? explainer.explain(table, answers, signal) : answers;
  });
}

export interface Similarity extends Pick<Marks, 'inferred'> {
  first: string;
  second: string;
  similarity: number;
  /** The two were taken for texts. */
  texts?: true;
}

export const areTexts = (table: VectorTable, queries: Query[], texts?: boolean): boolean =>
  texts || queries.some((query) => isText(query, (word) => table.has(word)));

/** The cosine of two words, expressions, vectors or texts. */
export function similarity(
  options: Lookup<'similarity', 'vectors' | 'first' | 'second'>,
): Promise<Similarity> {
  const { first, second } = options;
  return withTable(options, async (table) => {
    const measured = areTexts(table, [first, second], options.texts)
      ? {
          similarity: (await import('../vectors/texts/similarity.ts')).textSimilarity(table, first, second),
          texts: true as const,
        }
      : { similarity: table.similarity(first, second), ...marksOf(table, first, second) };
    return { first: describeQuery(first), second: describeQuery(second), ...measured };
  });
}

/** `a` is to `b` as `c` is to what? */
export async function analogy(
  options: Lookup<'analogy', 'vectors' | 'a' | 'b' | 'c'>,
): Promise<Neighborhood> {
  const { a, b, c } = options;
  const [answer] = await neighbors({ ...options, queries: [{ positive: [b, c], negative: [a] }] });
  return answer;
}
