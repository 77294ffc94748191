import type { Sentence } from '../annotated/sentence.ts';
import { type Control, startStage } from '../base/progress.ts';
import { inBatches } from '../vectors/batches.ts';
import { unitVector } from '../vectors/rows.ts';
import { exactSearch } from '../vectors/search.ts';
import type { VectorTable } from '../vectors/table.ts';
import type { Lookup } from './lookup.ts';

export interface PurityScore {
  /** The share of a word's five nearest corpus words that have its most frequent tag; null if there are none. */
  purity: number | null;
  /** The corpus words that have a vector. */
  answered: number;
  /** All its distinct words, ignoring case. */
  total: number;
}

const NEIGHBORS = 5;

type TagCounts = Map<string, number>;

const add = (counts: TagCounts, tag: string): TagCounts => counts.set(tag, (counts.get(tag) ?? 0) + 1);
const commonest = (counts: TagCounts): string => [...counts].reduce((a, b) => (b[1] > a[1] ? b : a))[0];

export async function scorePurity(
  table: VectorTable,
  rowOf: Lookup,
  corpus: AsyncIterable<{ sentences: Sentence[] }>,
  control: Control,
): Promise<PurityScore> {
  // A word is its row, or its lower-cased form if it has none.
  const tagsOfWord = new Map<number | string, TagCounts>();
  const tagsOfForm = new Map<string, TagCounts>();
  const tagsOf = (form: string): TagCounts => {
    const row = rowOf(form);
    const word = row >= 0 ? row : form.toLowerCase();
    const counts = tagsOfWord.get(word) ?? new Map();
    tagsOfWord.set(word, counts);
    tagsOfForm.set(form, counts);
    return counts;
  };
  for await (const { sentences } of corpus) {
    for (const { tokens } of sentences) {
      for (const { form, tag } of tokens) if (form) add(tagsOfForm.get(form) ?? tagsOf(form), tag);
    }
  }
  const known = [...tagsOfWord].filter((entry): entry is [number, TagCounts] => typeof entry[0] === 'number');
  const tags = known.map(([, counts]) => commonest(counts));
  const words = table.select(known.map(([row]) => row)).inMemory();
  const search = exactSearch(words.rows);
  const probeOf = (row: number) => ({ direction: unitVector(words.vectorAt(row)), excluded: [row] });
  const advance = startStage(control, 'tag purity', 'words', words.size);
  const nearest = await inBatches([...tags.keys()], advance, (batch) =>
    search(batch.map(probeOf), NEIGHBORS),
  );
  const agreements = nearest.flatMap((hits, word) => hits.map(({ row }) => tags[row] === tags[word]));
  const purity = agreements.length > 0 ? agreements.filter(Boolean).length / agreements.length : null;
  return { purity, answered: known.length, total: tagsOfWord.size };
}
