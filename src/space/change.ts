// How a word's use changed between two spaces, by their counts. docs/method.md gives the formula.
import { type Cells, rowUnpacker } from '../kernels/count-rows.ts';
import { Heap } from '../kernels/heap.ts';
import { pacer } from '../vectors/batches.ts';
import { medianOf } from '../vectors/change.ts';
import type { ChangedContext, ContextChange, CountedChange } from '../vectors/compare.ts';
import { Ranking } from '../vectors/ranking.ts';
import type { WordList } from '../vectors/word-list.ts';

/** The most frequent contexts show a word's grammar, and hardly follow the topics that a text happens to have. */
const SCORED_CONTEXTS = 300;
/** A context seen this often has half the say that any can have, so a formula that is repeated counts as few. */
const SATURATION = 3;
/** A score is taken as if this many more contexts had not changed, so that little evidence counts for little. */
const CAUTION = 300;
const SHOWN = { among: 20_000, each: 5, leastRatio: 2 };
const WORDS_AT_ONCE = 2000;

/** One of the two spaces. */
export interface CountedSpace {
  window: number;
  /** The counted words by id, and the packed rows of some words of the vectors. */
  read(names: string[]): Promise<{ words: WordList; packed: Uint8Array[] }>;
}

type Pair<Item> = [Item, Item];
const both = <Item, Result>(pair: Pair<Item>, map: (item: Item, side: number) => Result) =>
  pair.map(map) as Pair<Result>;

/** The ids of the words that are frequent in both. */
function sharedContexts([before, after]: Pair<WordList>): Pair<number>[] {
  const ids = Array.from(
    { length: Math.min(before.length, SHOWN.among) },
    (_, id): Pair<number> => [id, after.indexOfRow(before, id)],
  );
  return ids
    .filter(([, other]) => other >= 0)
    .sort((first, second) => Math.max(...first) - Math.max(...second))
    .slice(0, SCORED_CONTEXTS);
}

/** Returns the function that gives a row's counts with each of `contexts`, on its left and on its right. */
function denseReader(contexts: number[], window: number): (packed: Uint8Array) => Float32Array {
  const limit = Math.max(0, ...contexts) + 1;
  const places = new Int32Array(limit).fill(-1);
  for (const [place, id] of contexts.entries()) places[id] = place;
  const unpack = rowUnpacker(new Heap(), 2 * limit);
  // HAL adds from 1 to `window` for an occurrence. Divided by this, a count varies by chance as a plain one does.
  const dispersion = (2 * window + 1) / 3;
  return (packed) => {
    const row = new Float32Array(2 * contexts.length);
    const cells = unpack(packed);
    const [columns, counts] = [cells.columns.view(), cells.counts.view()];
    for (let cell = 0; cell < columns.length; cell++) {
      const place = places[columns[cell] >> 1];
      if (place >= 0) row[2 * place + (columns[cell] & 1)] = counts[cell] / dispersion;
    }
    return row;
  };
}

/** How much more each context is used afterwards, beside any word. Roots keep a few rows from deciding it. */
function driftsOf(rows: Pair<Float32Array[]>): Float64Array {
  const [before, after] = both(rows, (some) => {
    const sums = new Float64Array(some[0].length).fill(1);
    for (const row of some) for (let cell = 0; cell < row.length; cell++) sums[cell] += Math.sqrt(row[cell]);
    return sums;
  });
  return after.map((sum, cell) => (sum / before[cell]) ** 2);
}

/** The weighted sums of each context's chi-square for a count: as found, by chance alone, and at its greatest. */
function chiSquares(before: Float32Array, after: Float32Array, drifts: Float64Array) {
  const shares = [0, 0];
  for (let cell = 0; cell < before.length; cell++) {
    const scale = before[cell] + after[cell] + SATURATION;
    shares[0] += before[cell] / scale;
    shares[1] += after[cell] / scale;
  }
  const sums = { found: 0, chance: 0, most: 0 };
  for (let cell = 0; cell < before.length && shares[0] > 0 && shares[1] > 0; cell++) {
    const count = before[cell] + after[cell];
    if (count === 0) continue;
    const odds = (drifts[cell] * shares[1]) / shares[0];
    const expected = odds / (1 + odds);
    const weight = count / (count + SATURATION);
    sums.found += (weight * (after[cell] / count - expected) ** 2) / (expected * (1 - expected));
    sums.chance += weight / Math.max(1, count);
    sums.most += weight;
  }
  return sums;
}

async function scoresOf(
  spaces: Pair<CountedSpace>,
  names: string[],
  signal?: AbortSignal,
): Promise<number[]> {
  const sums: ReturnType<typeof chiSquares>[] = [];
  const pause = pacer();
  let drifts: Float64Array | undefined;
  for (let start = 0; start < names.length; start += WORDS_AT_ONCE) {
    const read = await Promise.all(
      both(spaces, (space) => space.read(names.slice(start, start + WORDS_AT_ONCE))),
    );
    const contexts = sharedContexts(both(read, ({ words }) => words));
    const rows = both(read, ({ packed }, side) =>
      packed.map(
        denseReader(
          contexts.map((ids) => ids[side]),
          spaces[side].window,
        ),
      ),
    );
    drifts ??= driftsOf(rows);
    for (const [place, row] of rows[0].entries()) {
      sums.push(chiSquares(row, rows[1][place], drifts));
      await pause();
    }
    signal?.throwIfAborted();
  }
  // Where one text holds most of the other, they differ by less than two samples would.
  const share = Math.min(
    1,
    medianOf(Float64Array.from(sums, ({ found, chance }) => (chance ? found / chance : 1))),
  );
  return sums.map(
    ({ found, chance, most }) => Math.max(0, found - share * chance) / (most - share * chance + CAUTION),
  );
}

function countsByWord(cells: Cells, words: WordList, own: string): Map<string, number> {
  const counts = cells.counts.view();
  const all = Array.from(cells.columns.view(), (id, cell): [string, number] => [words.at(id), counts[cell]]);
  return new Map(all.filter(([word]) => word !== own.toLowerCase() && /\p{L}/u.test(word)));
}

/** Those that are surely more frequent on one side, by their log-likelihood ratio over the root of their count. */
function contextChange(rows: Pair<Map<string, number>>): ContextChange {
  const totals = both(rows, (row) => [...row.values()].reduce((sum, count) => sum + count, 0));
  const contexts = [...new Set([...rows[0].keys(), ...rows[1].keys()])].map(
    (word): ChangedContext => ({ word, counts: both(rows, (row) => row.get(word) ?? 0) }),
  );
  const [lost, gained] = [0, 1].map((side) => {
    const ranking = new Ranking(SHOWN.each);
    for (const [place, { counts }] of contexts.entries()) {
      const rates = both(counts, (count, at) => count / (totals[at] || 1));
      if (rates[side] < SHOWN.leastRatio * rates[1 - side]) continue;
      const pooled = (counts[0] + counts[1]) / (totals[0] + totals[1]);
      const terms = both(counts, (count, at) => count && count * Math.log(rates[at] / pooled));
      ranking.add(place, (terms[0] + terms[1]) / Math.sqrt(counts[0] + counts[1]));
    }
    return ranking.best().map(({ row }) => contexts[row]);
  });
  return { gained, lost };
}

export const countedChange = (...spaces: Pair<CountedSpace>): CountedChange => ({
  scores: (names, signal) => scoresOf(spaces, names, signal),
  async contexts(names) {
    const read = await Promise.all(both(spaces, (space) => space.read(names)));
    const unpack = rowUnpacker(new Heap(), 2 * SHOWN.among, true);
    const pause = pacer();
    const changes: ContextChange[] = [];
    for (const [place, name] of names.entries()) {
      changes.push(
        contextChange(both(read, ({ words, packed }) => countsByWord(unpack(packed[place]), words, name))),
      );
      await pause();
    }
    return changes;
  },
});
