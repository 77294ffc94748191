import { placesByKey } from '../../base/arrays.ts';
import { startStage } from '../../base/progress.ts';
import { unitVector } from '../../vectors/rows.ts';
import { exactSearch, type Probe } from '../../vectors/search.ts';
import { searchOnThreads } from '../../vectors/search-threads.ts';
import { paddingRowsOf, type VectorTable } from '../../vectors/table.ts';
import type { Certainty } from './bootstrap.ts';
import { fold, isLowerCase, type Lookup } from './lookup.ts';
import { type Measure, type MeasureOptions, measureOf } from './measure.ts';
import type { Analogy } from './sets.ts';
import { type Answers, groupsBy, shareRight, UNANSWERED } from './shares.ts';

export interface QuestionScore extends Certainty {
  /** Of the questions answered; null if there were none. */
  accuracy: number | null;
  /** The questions whose four words are all among those searched. */
  answered: number;
  total: number;
}

export interface AnalogyScore extends QuestionScore {
  sections: ({ name: string } & QuestionScore)[];
}

function memoised<Key, Value>(work: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => known.get(key) ?? (known.set(key, work(key)).get(key) as Value);
}

/** 3CosAdd: the answer is the word nearest to b − a + c that is none of the three, in any spelling. */
async function answerAnalogies(
  table: VectorTable,
  lookup: Lookup,
  analogies: Analogy[],
  among: number,
  options: MeasureOptions,
): Promise<Answers> {
  const count = Math.min(among, table.size);
  const search = exactSearch({ ...table.rows, count });
  const rowOf = memoised(lookup);
  const unit = memoised((row: number) => unitVector(table.vectorAt(row)));
  const standsFor = Array.from({ length: count }, (_, row) =>
    isLowerCase(table) ? row : lookup(table.words.at(row)),
  );
  const spellings = placesByKey(standsFor.map((first, row) => (first === row ? undefined : first)));
  const probeOf = ([a, b, c]: number[]): Probe => {
    const [from, to, start] = [unit(a), unit(b), unit(c)];
    const sum = new Float64Array(start);
    for (let index = 0; index < sum.length; index++) sum[index] += to[index] - from[index];
    const others = [a, b, c].flatMap((row) => spellings.get(row) ?? []);
    return { direction: unitVector(sum), excluded: [a, b, c, ...others, ...paddingRowsOf(table)] };
  };
  const questions = analogies
    .map(({ words }, index) => ({ index, rows: words.map(rowOf) }))
    .filter(({ rows }) => rows.every((row) => row >= 0 && row < count));
  const advance = startStage(options, 'analogies', 'questions', questions.length);
  const nearest = await searchOnThreads(options.threads)(
    search,
    questions.map(({ rows }) => probeOf(rows)),
    1,
    advance,
  );
  const answers = new Int8Array(analogies.length).fill(UNANSWERED);
  for (const [place, { index, rows }] of questions.entries()) {
    const [best] = nearest[place];
    answers[index] = Number(best !== undefined && standsFor[best.row] === rows[3]);
  }
  return answers;
}

export function analogyMeasure(
  analogies: Analogy[],
  among: number,
  options: MeasureOptions,
): Measure<AnalogyScore> {
  // A set asks for each pair many times over, and vectors tend to find it every time or never.
  const scorer = (items: number[]) => {
    const pairs = items.map((item) => fold(analogies[item].words.slice(2).join('\t')));
    const groups = groupsBy(pairs).map((places) => places.map((place) => items[place]));
    return (answers: Answers, first?: Answers): QuestionScore => {
      const { share, answered, ...certainty } = shareRight(groups, options.seed, answers, first);
      return { accuracy: share, answered, total: items.length, ...certainty };
    };
  };
  const scoreAll = scorer([...analogies.keys()]);
  const sections = groupsBy(analogies.map(({ section }) => section)).map((items) => ({
    name: analogies[items[0]].section as string,
    score: scorer(items),
  }));
  return measureOf(
    (table, rowOf) => answerAnalogies(table, rowOf, analogies, among, options),
    (answers, first) => ({
      ...scoreAll(answers, first),
      sections: sections.map(({ name, score }) => ({ name, ...score(answers, first) })),
    }),
  );
}
