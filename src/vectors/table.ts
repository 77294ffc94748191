import { mustBe, UsageError } from '../base/errors.ts';
import { type Given, parseOptions, type Resolved } from '../base/options.ts';
import type { Abbreviations } from '../text/abbreviations.ts';
import { keyOf } from '../text/key.ts';
import type { TextSettings } from '../text/settings.ts';
import { capitalisedRows, formsOf, spaced } from './forms.ts';
import { Inference } from './inference/infer.ts';
import { combine, directionOf, type Query, type Term, wordsIn } from './query.ts';
import type { Hit } from './ranking.ts';
import { chosenRows, cosine, type Rows, rowsInMemory } from './rows.ts';
import { exactSearch, type Probe, type Search, type SearchRunner } from './search.ts';
import { DEFAULT_NEIGHBORS, FILTERED_SEARCH, type FILTERS } from './search-options.ts';
import { rowsBeginning, spellingSearch, UnknownWordError } from './spelling.ts';
import { variantTest } from './variants.ts';
import { WordList, type Words } from './word-list.ts';

/** What is known of a table beside its numbers. */
export interface VectorLabels {
  words: Words;
  dimensions: number;
  /** How often each word occurred in the text. */
  frequencies?: Float64Array;
  /** For a tagger's vectors: 1 for each word that its training never saw. */
  unseen?: Uint8Array;
  /** How text became these words. Absent for other tools' vectors. */
  text?: TextSettings;
  /** Those that the text's counts showed. */
  abbreviations?: Abbreviations;
  /** What made the vectors, as JSON. */
  settings?: unknown;
}

export interface Entry {
  word: string;
  frequency?: number;
  unseen?: true;
}

export interface Neighbor extends Entry {
  /** The cosine. */
  similarity: number;
}

export type SearchOptions = Given<typeof FILTERED_SEARCH>;

/** What an answer says of its query. */
export interface Marks {
  /** It is a word that a tagger's training never saw. */
  unseen?: true;
  /** Its words that the table lacks, whose vectors were inferred from their spelling. */
  inferred?: string[];
  /** Its words that were seen too seldom for their neighbours to be trusted. */
  rare?: { word: string; frequency: number }[];
}

const RARE_BELOW = 20;
/** Of queries and their answers. Preparing more would hold up other work. */
const NUMBERS_AT_ONCE = 2 ** 20;

/** Rows that stand for any rare word and for the edges of a sentence. They are nobody's neighbours. */
export const PADDING_WORDS = ['*rare*', '*left*', '*right*'];

function checkWord(word: unknown): void {
  if (typeof word !== 'string') throw mustBe('a word', 'a string', word);
}

export function checkTables(...tables: unknown[]): void {
  for (const table of tables)
    if (!(table instanceof VectorTable)) throw mustBe('each set of vectors', 'a loaded table', table);
}

export function checkFilters({ frequencies }: VectorLabels, { minCount }: SearchOptions): void {
  if (minCount && !frequencies)
    throw new UsageError('`minCount` needs frequencies, which these vectors lack. Leave it out.');
}

/** What is known of the `chosen` rows, in that order. */
export const selectLabels = ({ words, frequencies, unseen }: VectorLabels, chosen: readonly number[]) => ({
  words: WordList.from(words).select(chosen),
  frequencies: frequencies && new Float64Array(chosen.length).map((_, index) => frequencies[chosen[index]]),
  unseen: unseen && new Uint8Array(chosen.length).map((_, index) => unseen[chosen[index]]),
});

const paddingRows = new WeakMap<WordList, number[]>();

export function paddingRowsOf({ words }: VectorTable): number[] {
  const find = () => PADDING_WORDS.map((word) => words.indexOf(word)).filter((row) => row >= 0);
  return paddingRows.get(words) ?? (paddingRows.set(words, find()).get(words) as number[]);
}

const markAt = ({ unseen }: VectorTable, row: number) =>
  unseen?.[row] ? { unseen: true as const } : undefined;

function factsAt(table: VectorTable, row: number): Omit<Entry, 'word'> | undefined {
  const mark = markAt(table, row);
  return table.frequencies ? { frequency: table.frequencies[row], ...mark } : mark;
}

export const entryAt = (table: VectorTable, row: number): Entry => ({
  word: table.words.at(row),
  ...factsAt(table, row),
});

const ownWords = (table: VectorTable, query: Query): string[] =>
  typeof query === 'string' && table.has(query) ? [query] : wordsIn(query);

/** What an answer about these queries adds. */
export function marksOf(table: VectorTable, ...queries: Query[]): Marks | undefined {
  const [first] = queries;
  const isWord = queries.length === 1 && typeof first === 'string';
  const mark = isWord && table.unseen ? markAt(table, table.indexOf(first)) : undefined;
  if (!table.infers) return mark;
  const words = queries.flatMap((query) => ownWords(table, query));
  const inferred = [...new Set(words)].filter((word) => !table.has(word));
  return inferred.length > 0 ? { inferred } : mark;
}

export function rareWordsOf(table: VectorTable, query: Query): Pick<Marks, 'rare'> | undefined {
  const { frequencies, words } = table;
  if (!frequencies) return undefined;
  const rare = ownWords(table, query)
    .map((word) => table.indexOf(word))
    .filter((row) => row >= 0 && frequencies[row] < RARE_BELOW)
    .map((row) => ({ word: words.at(row), frequency: frequencies[row] }));
  return rare.length > 0 ? { rare } : undefined;
}

/** The same table with its rows in one array, which no longer depends on a file or on another table. */
export const inMemory = (table: VectorTable): VectorTable =>
  new VectorTable({ ...table, rows: table.readRows() });

/** A view of the given rows, in that order. */
export const selectRows = (table: VectorTable, chosen: readonly number[]): VectorTable =>
  new VectorTable({ ...table, ...selectLabels(table, chosen), rows: chosenRows(table.rows, chosen) });

/** A view with each word under its new name. Of the words that get the same, the first stays. */
export function renameWords(table: VectorTable, nameOf: (word: string) => string): VectorTable {
  const rows = new Map<string, number>();
  for (const [row, word] of [...table.words].entries()) {
    const name = nameOf(word);
    if (!rows.has(name)) rows.set(name, row);
  }
  const kept = rows.size < table.size ? selectRows(table, [...rows.values()]) : table;
  return new VectorTable({ ...kept, words: [...rows.keys()] });
}

/** Words and their vectors. Rows are in the order of the source, which is usually by falling frequency. */
export class VectorTable implements VectorLabels {
  readonly words: WordList;
  readonly size: number;
  readonly dimensions: number;
  /** @internal Programs have `readRows`. */
  readonly rows: Rows;
  readonly frequencies?: Float64Array;
  readonly unseen?: Uint8Array;
  readonly text?: TextSettings;
  readonly abbreviations?: Abbreviations;
  readonly settings?: unknown;
  /** Whether a query's unknown words get vectors from their spelling. */
  readonly infers: boolean;
  readonly #search: Search;
  #inferring?: VectorTable;
  #inference?: Inference;
  #capitalised?: Map<string, number>;
  #spellings?: (word: string) => string[];

  constructor(
    { rows, ...labels }: VectorLabels & { rows: Float32Array | Rows; infers?: boolean },
    search?: Search,
  ) {
    this.words = WordList.from(labels.words);
    this.size = this.words.length;
    this.dimensions = labels.dimensions;
    this.rows = 'read' in rows ? rows : rowsInMemory(rows, labels.dimensions);
    if (this.rows.count !== this.size) throw new RangeError(`${this.size} words for ${this.rows.count} rows`);
    this.frequencies = labels.frequencies;
    this.unseen = labels.unseen;
    this.text = labels.text;
    this.abbreviations = labels.abbreviations;
    this.settings = labels.settings;
    this.infers = labels.infers ?? false;
    this.#search = search ?? exactSearch(this.rows);
  }

  /** The row of a word as it is typed or else as the vectors' text was normalised; -1 if there is none. */
  indexOf(word: string): number {
    checkWord(word);
    const own = this.words.indexOf(word);
    if (own >= 0) return own;
    for (const form of this.#forms(word)) {
      const row = form === word ? -1 : this.words.indexOf(form);
      if (row >= 0) return row;
    }
    if (!this.text?.cased) return -1;
    // A name that is hardly ever in lower case has no row so.
    this.#capitalised ??= capitalisedRows(this.words);
    return (
      [...this.#forms(word)].map((form) => this.#capitalised?.get(form)).find((row) => row !== undefined) ??
      -1
    );
  }

  has(word: string): boolean {
    return this.indexOf(word) >= 0;
  }

  /** A word as the table spells it, with what is known of it. */
  entry(word: string): Entry {
    return entryAt(this, this.#rowOf(word));
  }

  vector(word: string): Float32Array {
    return this.#vectorOf(word, this.indexOf(word)).slice();
  }

  /** The same as `vector`, but nothing where that would throw. */
  find(word: string): Float32Array | undefined {
    const row = this.indexOf(word);
    return (row >= 0 ? this.vectorAt(row) : this.#infer(word))?.slice();
  }

  /** A row, which the caller must not change. */
  vectorAt(row: number): Float32Array {
    return this.rows.read(row, row + 1);
  }

  /** Rows `start` to `end`, which the caller must not change. */
  readRows(start = 0, end = this.size): Float32Array {
    return this.rows.read(start, end);
  }

  /** The `k` words of highest cosine with a query, other than the query's own. */
  neighbors(query: Query, options?: SearchOptions): Neighbor[] {
    return this.neighborsOfEach([query], options)[0];
  }

  /** The same as `neighbors` for each query, and faster. */
  neighborsOfEach(queries: readonly Query[], options: SearchOptions = {}): Neighbor[][] {
    if (!Array.isArray(queries)) throw mustBe('queries', 'an array', queries);
    const { k, ...filters } = parseOptions(FILTERED_SEARCH, options);
    return this.#named(this.#search(this.#probes(queries, filters), k));
  }

  /** @internal The same, with a function that runs the search. */
  async neighborsBy(
    run: SearchRunner,
    queries: readonly Query[],
    options: SearchOptions,
    advance: (queries: number) => void,
  ): Promise<Neighbor[][]> {
    const { k, ...filters } = parseOptions(FILTERED_SEARCH, options);
    const lists: Neighbor[][] = [];
    const most = Math.ceil(NUMBERS_AT_ONCE / (this.dimensions + k));
    for (let start = 0; start < queries.length; start += most) {
      const hits = await run(
        this.#search,
        this.#probes(queries.slice(start, start + most), filters),
        k,
        advance,
      );
      for (const list of this.#named(hits)) lists.push(list);
    }
    return lists;
  }

  /** Throws the error that a search for this query would. */
  check(query: Query): void {
    this.#probe(query);
  }

  similarity(first: Query, second: Query): number {
    return cosine(this.#probe(first).direction, this.#probe(second).direction);
  }

  /** `a` is to `b` as `c` is to what? By 3CosAdd. */
  analogy(a: Term, b: Term, c: Term, options?: SearchOptions): Neighbor[] {
    return this.neighbors({ positive: [b, c], negative: [a] }, options);
  }

  /** The most frequent words that begin with `prefix`, accents aside; the prefix itself comes first if it is a word. */
  complete(prefix: string, limit = DEFAULT_NEIGHBORS): string[] {
    if (!(limit >= 0)) throw mustBe('the limit', 'a number of words', limit);
    const forms = [...new Set(this.#forms(prefix))];
    const longer = forms.flatMap((form) => rowsBeginning(this.words, form, limit + PADDING_WORDS.length));
    const rows = new Set([this.indexOf(prefix), ...longer.sort((a, b) => a - b)]);
    const shown = [...rows].filter((row) => row >= 0 && !paddingRowsOf(this).includes(row));
    return shown.slice(0, limit).map((row) => this.words.at(row));
  }

  nearSpellings(word: string): string[] {
    checkWord(word);
    this.#spellings ??= spellingSearch(this.words);
    return this.#spellings(this.#keyOf(word));
  }

  /** A view of the same table in which an unknown word gets a vector from its spelling. */
  inferring(): VectorTable {
    if (this.infers) return this;
    this.#inferring ??= new VectorTable({ ...this, infers: true }, this.#search);
    return this.#inferring;
  }

  #forms(word: string): Iterable<string> {
    checkWord(word);
    return formsOf(word, this.text, paddingRowsOf(this).length > 0);
  }

  #keyOf(word: string): string {
    return this.text ? keyOf(word, this.text) : word.normalize();
  }

  #infer(word: string): Float32Array | undefined {
    if (this.infers) this.#inference ??= new Inference(this.words, this.rows, paddingRowsOf(this));
    return this.#inference?.vectorOf(this.#keyOf(word));
  }

  #vectorOf(word: string, row: number): Float32Array {
    return row >= 0 ? this.vectorAt(row) : (this.#infer(word) ?? this.vectorAt(this.#rowOf(word)));
  }

  #rowOf(word: string): number {
    const row = this.indexOf(word);
    if (row < 0) throw new UnknownWordError(word, this.nearSpellings(word), this.#phraseAdvice(word));
    return row;
  }

  #probes(queries: readonly Query[], filters: Resolved<typeof FILTERS>): Probe[] {
    return queries.map((query) => ({ ...this.#probe(query), skips: this.#skips(query, filters) }));
  }

  #named(lists: Hit[][]): Neighbor[][] {
    return lists.map((hits) =>
      hits.map(({ row, similarity }) => ({ word: this.words.at(row), similarity, ...factsAt(this, row) })),
    );
  }

  #skips(query: Query, { minCount = 0, skipVariants }: Resolved<typeof FILTERS>): Probe['skips'] {
    const { frequencies, words } = this;
    if (!minCount && !skipVariants) return undefined;
    checkFilters(this, { minCount });
    const isVariant = skipVariants ? variantTest(ownWords(this, query)) : undefined;
    return (row) => (frequencies?.[row] ?? 0) < minCount || Boolean(isVariant?.(words.at(row)));
  }

  #phraseAdvice(phrase: string): string {
    const words = spaced(phrase).split(' ');
    const hasAll = words.every((word) => this.has(word));
    if (words.length < 2 || !(hasAll || /\s/.test(phrase))) return '';
    const isOwn = this.text && this.frequencies && !this.text.phrases;
    const option = isOwn ? ' These vectors have no phrases: build them with `phrases`.' : '';
    return hasAll ? `${option} For the sum of its words, ask for "${words.join(' + ')}".` : option;
  }

  #probe(query: Query): Probe {
    const excluded = [...paddingRowsOf(this)];
    const name = typeof query === 'string' ? `"${query}"` : 'the query';
    const own = typeof query === 'string' ? this.indexOf(query) : -1;
    if (own >= 0)
      return { direction: directionOf(this.vectorAt(own), name), excluded: [...excluded, own], row: own };
    const sum = combine(query, this.dimensions, (word) => {
      const row = this.indexOf(word);
      if (row >= 0) excluded.push(row);
      return this.#vectorOf(word, row);
    });
    return { direction: directionOf(sum, name), excluded };
  }
}
