import type { Sentence } from '../../annotated/sentence.ts';
import { startStage } from '../../base/progress.ts';
import { unitVector } from '../../vectors/rows.ts';
import { exactSearch } from '../../vectors/search.ts';
import { searchOnThreads } from '../../vectors/search-threads.ts';
import { inMemory, selectRows, type VectorTable } from '../../vectors/table.ts';
import type { Certainty } from './bootstrap.ts';
import type { Lookup } from './lookup.ts';
import { type Measure, type MeasureOptions, measureOf } from './measure.ts';
import { shareRight, UNANSWERED } from './shares.ts';

export interface PurityScore extends Certainty {
  /** The share of a word's five nearest corpus words that have its most frequent tag; null if there are none. */
  purity: number | null;
  /** The corpus words that have a vector. */
  answered: number;
  /** All its distinct words, ignoring case. */
  total: number;
}

const NEIGHBORS = 5;

type Corpus = AsyncIterable<{ sentences: Sentence[] }>;

/** A form with one of its tags. */
interface Use {
  form: string;
  tag: string;
  count: number;
}

interface Word {
  /** Its first use, which stands for it in every table. */
  use: number;
  tags: Map<string, number>;
}

/** In order of appearance. */
async function usesIn(corpus: Corpus): Promise<Use[]> {
  const uses = new Map<string, Use>();
  for await (const { sentences } of corpus) {
    for (const { form, tag } of sentences.flatMap(({ tokens }) => tokens)) {
      const use = uses.get(`${form}\t${tag}`);
      if (use) use.count++;
      else if (form) uses.set(`${form}\t${tag}`, { form, tag, count: 1 });
    }
  }
  return [...uses.values()];
}

/** A word goes by its row, or by its lower-cased form if it has none. */
function wordsOf(uses: Use[], rowOf: Lookup): Map<number | string, Word> {
  const words = new Map<number | string, Word>();
  for (const [use, { form, tag, count }] of uses.entries()) {
    const row = rowOf(form);
    const key = row >= 0 ? row : form.toLowerCase();
    const word = words.get(key) ?? { use, tags: new Map() };
    word.tags.set(tag, (word.tags.get(tag) ?? 0) + count);
    words.set(key, word);
  }
  return words;
}

/** Each word answers with its neighbours, at the places of its first use. */
async function examine(table: VectorTable, rowOf: Lookup, uses: Use[], options: MeasureOptions) {
  const all = wordsOf(uses, rowOf);
  const known = [...all].filter((entry): entry is [number, Word] => typeof entry[0] === 'number');
  const tags = known.map(([, word]) => [...word.tags].reduce((a, b) => (b[1] > a[1] ? b : a))[0]);
  const words = inMemory(
    selectRows(
      table,
      known.map(([row]) => row),
    ),
  );
  const search = exactSearch(words.rows);
  const probeOf = (row: number) => ({ direction: unitVector(words.vectorAt(row)), excluded: [row] });
  const advance = startStage(options, 'comparing tags', 'words', words.size);
  const nearest = await searchOnThreads(options.threads)(
    search,
    [...tags.keys()].map(probeOf),
    NEIGHBORS,
    advance,
  );
  const answers = new Int8Array(uses.length * NEIGHBORS).fill(UNANSWERED);
  for (const [word, hits] of nearest.entries()) {
    const agreements = hits.map(({ row }) => Number(tags[row] === tags[word]));
    answers.set(agreements, known[word][1].use * NEIGHBORS);
  }
  return { answers, answered: known.length, total: all.size };
}

export async function purityMeasure(corpus: Corpus, options: MeasureOptions): Promise<Measure<PurityScore>> {
  const uses = await usesIn(corpus);
  const groups = uses.map((_, use) => Array.from({ length: NEIGHBORS }, (_, rank) => use * NEIGHBORS + rank));
  return measureOf(
    (table, rowOf) => examine(table, rowOf, uses, options),
    ({ answers, ...counts }, first) => {
      const { share, answered: _, ...certainty } = shareRight(groups, options.seed, answers, first?.answers);
      return { purity: share, ...counts, ...certainty };
    },
  );
}
