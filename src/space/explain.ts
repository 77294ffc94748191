// Why two words are similar: the contexts that add most to the dot product of their weighted rows.

import { existsSync } from 'node:fs';
import { fileError, HalvecError } from '../base/errors.ts';
import { readRows } from '../counts/read-rows.ts';
import { checkStoreFiles, termsPath, vocabularyPath } from '../counts/store.ts';
import { readTerms } from '../counts/terms/terms.ts';
import { packWords, readVocabulary } from '../counts/vocabulary.ts';
import { Heap } from '../kernels/heap.ts';
import { RECIPES } from '../reduce/recipes.ts';
import { columnCount, rowWeigher } from '../reduce/row-weigher.ts';
import { pacer } from '../vectors/batches.ts';
import { Ranking } from '../vectors/ranking.ts';
import type { ExplainedNeighbor, SharedContext } from '../vectors/shared-context.ts';
import { type Neighbor, paddingRowsOf, type VectorTable } from '../vectors/table.ts';
import { WordList } from '../vectors/word-list.ts';
import type { Counts } from './manifest.ts';

const CONTEXTS_A_SIDE = 4;
const SIDES = ['left', 'right'] as const;

interface WeightedRow {
  columns: Uint32Array;
  counts: Float32Array;
  weights: Float32Array;
}

/** Returns the function that weighs a packed row by the default recipe, the one that keeps the sides apart. */
function rowReader(store: Counts): (packed: Uint8Array) => WeightedRow {
  const heap = new Heap();
  const width = columnCount(store.words, RECIPES.default);
  const weigh = rowWeigher(heap, store, RECIPES.default);
  const target = {
    starts: heap.zeros('u32', 2),
    columns: heap.reserve('u16', width),
    values: heap.reserve('f32', width),
  };
  return (packed) => {
    const cells = weigh(packed, target, 0);
    const weights = target.values.view().slice(0, cells.counts.length);
    return { columns: cells.columns.view().slice(), counts: cells.counts.view().slice(), weights };
  };
}

function sharedContexts(a: WeightedRow, b: WeightedRow, words: WordList): SharedContext[] {
  const rankings = SIDES.map(() => new Ranking(CONTEXTS_A_SIDE));
  let dot = 0;
  for (let cell = 0, other = 0; cell < a.columns.length; cell++) {
    while (other < b.columns.length && b.columns[other] < a.columns[cell]) other++;
    if (b.columns[other] !== a.columns[cell]) continue;
    const product = a.weights[cell] * b.weights[other];
    if (product > 0) rankings[a.columns[cell] % 2].add(a.columns[cell], product);
    dot += product;
  }
  const countIn = ({ columns, counts }: WeightedRow, column: number): number =>
    counts[columns.indexOf(column)];
  return rankings
    .flatMap((ranking) => ranking.best())
    .map(
      ({ row: column, similarity: product }): SharedContext => ({
        word: words.at(column >> 1),
        side: SIDES[column % 2],
        share: product / dot,
        counts: [countIn(a, column), countIn(b, column)],
      }),
    )
    .sort((first, second) => second.share - first.share);
}

/** What explaining reads once. */
interface Reference {
  /** The counted words, by id. */
  words: WordList;
  terms?: WordList;
  weigh(packed: Uint8Array): WeightedRow;
}

/** Explains the vectors that were reduced from `counts`. */
export class Explainer {
  #reference?: Reference;

  constructor(
    private readonly name: string,
    private readonly counts: Counts,
    readonly window: number,
    /** The same for any two spaces that were counted from the same inputs. */
    readonly text: string,
  ) {}

  /** The row of a query that can be explained. */
  check(table: VectorTable, query: string): number {
    const row = table.indexOf(query);
    if (row >= 0 && !paddingRowsOf(table).includes(row)) return row;
    throw new HalvecError(`"${query}" has no counts to explain: only a word of the vocabulary has.`);
  }

  get hasCounts(): boolean {
    return existsSync(this.counts.folder);
  }

  /** The packed rows of some words, spelt as the vectors spell them. With `ignoresCase`, of all their forms together. */
  async readRows(names: string[], ignoresCase = false): Promise<Reference & { packed: Uint8Array[] }> {
    if (!this.hasCounts) {
      const advice = 'Run "halvec reduce" on the space, and start again.';
      throw fileError(this.name, `the counts of these vectors are gone. ${advice}`);
    }
    this.#reference ??= await this.#openReference();
    const reference = this.#reference;
    const ids = names.map((name) => {
      const word = ignoresCase ? reference.words.indexOf(name.toLowerCase()) : -1;
      return word >= 0 ? word : this.#idOf(name, reference);
    });
    const packed = await readRows(this.counts, ids, this.name);
    return { ...reference, packed: ids.map((id) => packed.get(id) as Uint8Array) };
  }

  /** Gives each neighbour the contexts that it shares with its query. */
  async explain<Answer extends { word: string; neighbors: Neighbor[] }>(
    table: VectorTable,
    answers: Answer[],
    signal?: AbortSignal,
  ): Promise<(Answer & { neighbors: ExplainedNeighbor[] })[]> {
    const rows = answers.map(({ word, neighbors }) => [
      this.check(table, word),
      ...neighbors.map((neighbor) => table.indexOf(neighbor.word)),
    ]);
    const { words, weigh, packed } = await this.readRows(rows.flat().map((row) => table.words.at(row)));
    let next = 0;
    const pause = pacer();
    const explained = [];
    for (const answer of answers) {
      const own = weigh(packed[next++]);
      const neighbors: ExplainedNeighbor[] = [];
      for (const neighbor of answer.neighbors) {
        const contexts = sharedContexts(own, weigh(packed[next++]), words);
        neighbors.push({ ...neighbor, contexts });
        await pause();
        signal?.throwIfAborted();
      }
      explained.push({ ...answer, neighbors });
    }
    return explained;
  }

  /** A term goes first, since it may stand in for the word that is spelt like it. */
  #idOf(name: string, { words, terms }: Reference): number {
    const term = terms?.indexOf(name) ?? -1;
    const id = term >= 0 ? words.length + term : words.indexOf(name);
    if (id >= 0) return id;
    const advice = 'Run "halvec reduce" on the space.';
    throw fileError(this.name, `the vectors were not made from the present counts. ${advice}`);
  }

  /** The readers' own errors name the whole path, which a server must not give away. */
  async #openReference(): Promise<Reference> {
    try {
      await checkStoreFiles(this.counts);
      const { words, frequencies } = readVocabulary(vocabularyPath(this.counts.folder));
      const terms = this.counts.terms && readTerms(termsPath(this.counts.folder)).names;
      return {
        words: WordList.from(packWords(words, frequencies.length)),
        terms,
        weigh: rowReader(this.counts),
      };
    } catch (cause) {
      throw fileError(
        this.name,
        'cannot read the counts. Check the space with "halvec info" and `verify`.',
        cause,
      );
    }
  }
}
