import { type Control, startStage } from '../base/progress.ts';
import { inBatches } from '../vectors/batches.ts';
import { unitVector } from '../vectors/rows.ts';
import { exactSearch, type Probe } from '../vectors/search.ts';
import type { VectorTable } from '../vectors/table.ts';
import type { Analogy } from './evaluation-sets.ts';
import type { Lookup } from './lookup.ts';

export interface AnalogyScore {
  /** Of the questions answered; null if there were none. */
  accuracy: number | null;
  /** The questions whose four words are all among those searched. */
  answered: number;
  total: number;
}

function memoised<Key, Value>(work: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => known.get(key) ?? (known.set(key, work(key)).get(key) as Value);
}

/** 3CosAdd: the answer is the word nearest to b − a + c that is none of the three, in any spelling. */
export async function scoreAnalogies(
  table: VectorTable,
  lookup: Lookup,
  analogies: Analogy[],
  among: number,
  control: Control,
): Promise<AnalogyScore> {
  const count = Math.min(among, table.size);
  const search = exactSearch({ ...table.rows, count });
  const rowOf = memoised(lookup);
  const unit = memoised((row: number) => unitVector(table.vectorAt(row)));
  const spellings = new Map<number, number[]>();
  const standsFor = Array.from({ length: count }, (_, row) =>
    table.text ? row : lookup(table.words.at(row)),
  );
  for (const [row, first] of standsFor.entries()) {
    if (first !== row && !spellings.get(first)?.push(row)) spellings.set(first, [row]);
  }
  const probeOf = ([a, b, c]: number[]): Probe => {
    const [from, to, start] = [unit(a), unit(b), unit(c)];
    const sum = new Float64Array(start);
    for (let index = 0; index < sum.length; index++) sum[index] += to[index] - from[index];
    const others = [a, b, c].flatMap((row) => spellings.get(row) ?? []);
    return { direction: unitVector(sum), excluded: [a, b, c, ...others, ...table.paddingRows] };
  };
  const questions = analogies
    .map((words) => words.map(rowOf))
    .filter((rows) => rows.every((row) => row >= 0 && row < count));
  const advance = startStage(control, 'analogies', 'questions', questions.length);
  const answers = await inBatches(questions, advance, (batch) => search(batch.map(probeOf), 1));
  const right = answers.filter(([best], index) => best && standsFor[best.row] === questions[index][3]).length;
  const answered = questions.length;
  return { accuracy: answered > 0 ? right / answered : null, answered, total: analogies.length };
}
