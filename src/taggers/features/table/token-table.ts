import { mix } from '../../../kernels/feature-hash.ts';
import { bitOf, ROLES, type Tier, type Tiers } from '../tiers.ts';
import {
  AGREEMENT_COLUMNS,
  COLUMNS,
  type ColumnName,
  cellsOf,
  PADDING,
  type Template,
  WORD_COLUMNS,
} from './columns.ts';
import { Links } from './links.ts';

/** A form's word columns, and its candidate tags with their shares of probability, the likeliest first. */
export interface FormRow {
  cells: number[];
  tags: number[];
  shares: number[];
}

const AGREEMENT_OFFSETS = [-2, -1, 1, 2];

const [TAG, SETS, VALUE, ODDS, VALUES, AGREEMENTS] = (
  ['tag', 'classes', 'value', 'odds', 'values', 'agreesBefore2'] as const
).map((name) => COLUMNS.indexOf(name));

export const rowsFor = (tokens: number, sentences: number): number => tokens + PADDING * (sentences + 1);

/** Sentences as a table: a row a token, with its columns and the candidate tags that are still possible. */
export class TokenTable {
  /** Column by column, so that a template is a list of distances from a row's number. */
  readonly cells: Int32Array;
  /** A row's candidates lie in `tags` and `shares`, `counts[row]` of them from `firsts[row]` on. */
  readonly firsts: Int32Array;
  readonly counts: Int32Array;
  readonly tags: number[] = [];
  readonly shares: number[] = [];
  /** The row of each token. */
  readonly rowOf: Int32Array;
  /** For each row, that of the nearest noun on each side. */
  readonly nouns: Record<'left' | 'right', Int32Array>;
  readonly links: Links;
  rows = 0;
  #tier: Tier;
  readonly #edge: FormRow;
  readonly #roles: Int32Array[];
  readonly #masses: Float64Array;
  readonly #inflections: Int32Array;
  readonly #marks: Float64Array;
  #mark = 0;

  constructor(
    readonly tiers: Tiers,
    readonly capacity: number,
  ) {
    const { edge, roles } = tiers;
    const column = (): Int32Array => new Int32Array(capacity);
    this.cells = new Int32Array(capacity * COLUMNS.length);
    [this.firsts, this.counts, this.rowOf] = [column(), column(), column()];
    this.#tier = tiers.list[0];
    this.#edge = { cells: WORD_COLUMNS.map(() => -1), tags: [edge], shares: [1] };
    this.#roles = ROLES.map((role) => roles[role]?.ofTag ?? new Int32Array(edge + 1));
    this.#masses = new Float64Array(edge + 1);
    this.#inflections = tiers.labels(tiers.agreeing);
    this.#marks = new Float64Array(edge + 1);
    this.nouns = { left: column(), right: column() };
    this.links = new Links(this);
  }

  column(name: ColumnName): Int32Array {
    const start = COLUMNS.indexOf(name) * this.capacity;
    return this.cells.subarray(start, start + this.capacity);
  }

  distances(template: Template): Int32Array {
    return Int32Array.from(
      cellsOf(template),
      ({ column, offset }) => COLUMNS.indexOf(column) * this.capacity + offset,
    );
  }

  /** Stands for what a template finds at a row. */
  hash(seed: number, distances: Int32Array, row: number): number {
    let hash = seed;
    for (let cell = 0; cell < distances.length; cell++) hash = mix(hash, this.cells[row + distances[cell]]);
    return hash;
  }

  /** `starts` holds the first token of each sentence, and the end of the last. */
  fill(starts: Int32Array, rowOfToken: (token: number) => FormRow): void {
    this.rows = 0;
    for (let sentence = 0; sentence < starts.length; sentence++) {
      for (let pad = 0; pad < PADDING; pad++) this.#append(this.#edge);
      for (let token = starts[sentence]; token < (starts[sentence + 1] ?? 0); token++) {
        this.rowOf[token] = this.rows;
        this.#append(rowOfToken(token));
      }
    }
    this.links.update();
  }

  /** Turns to a tier, and returns the rows at which it has more than one possible value. */
  focus(tier: Tier): number[] {
    const { rows, tags, firsts, counts } = this;
    const { ofTag } = tier;
    const open: number[] = [];
    this.#tier = tier;
    for (let row = 0; row < rows; row++) {
      const first = firsts[row];
      let at = first + counts[row] - 1;
      while (at > first && ofTag[tags[at]] === ofTag[tags[first]]) at--;
      if (at > first) open.push(row);
    }
    if (open.length > 0) for (let row = 0; row < rows; row++) this.#weigh(row);
    return open;
  }

  /** Keeps the candidates that have a value in the tier at hand. At least one must. */
  narrow(row: number, value: number): void {
    const { tags, shares, firsts, counts } = this;
    const { ofTag } = this.#tier;
    let end = firsts[row];
    for (let at = end, last = end + counts[row]; at < last; at++) {
      if (ofTag[tags[at]] !== value) continue;
      tags[end] = tags[at];
      shares[end++] = shares[at];
    }
    counts[row] = end - firsts[row];
    this.#summarise(row);
    this.#weigh(row);
  }

  /** Fills a row's agreement columns from the candidates that it and its neighbours now have. */
  findAgreement(row: number): void {
    const { tags, firsts, counts, capacity } = this;
    const inflections = this.#inflections;
    const marks = this.#marks;
    const { ofTag } = this.#tier;
    for (let column = 0; column < AGREEMENT_COLUMNS.length; column++) {
      const nouns = column === AGREEMENT_OFFSETS.length ? this.nouns.left : this.nouns.right;
      // The first row is an edge, which agrees with nothing.
      const other =
        column < AGREEMENT_OFFSETS.length ? row + AGREEMENT_OFFSETS[column] : Math.max(0, nouns[row]);
      const mark = ++this.#mark;
      for (let at = firsts[other], end = at + counts[other]; at < end; at++)
        marks[inflections[tags[at]]] = mark;
      marks[inflections[this.tiers.edge]] = 0;
      let set = 0;
      for (let at = firsts[row], end = at + counts[row]; at < end; at++) {
        if (marks[inflections[tags[at]]] === mark) set |= bitOf(ofTag[tags[at]]);
      }
      this.cells[(AGREEMENTS + column) * capacity + row] = set;
    }
  }

  #append({ cells, tags, shares }: FormRow): void {
    const row = this.rows++;
    const first = row === 0 ? 0 : this.firsts[row - 1] + this.counts[row - 1];
    for (let column = 0; column < cells.length; column++)
      this.cells[column * this.capacity + row] = cells[column];
    this.firsts[row] = first;
    this.counts[row] = tags.length;
    for (let index = 0; index < tags.length; index++) {
      this.tags[first + index] = tags[index];
      this.shares[first + index] = shares[index];
    }
    this.#summarise(row);
  }

  #summarise(row: number): void {
    const { cells, capacity, tags } = this;
    const first = this.firsts[row];
    const end = first + this.counts[row];
    cells[TAG * capacity + row] = tags[first];
    for (let role = 0; role < ROLES.length; role++) {
      const ofTag = this.#roles[role];
      let set = 0;
      for (let at = first; at < end; at++) set |= bitOf(ofTag[tags[at]]);
      cells[(TAG + 1 + role) * capacity + row] = ofTag[tags[first]];
      cells[(SETS + role) * capacity + row] = set;
    }
  }

  #weigh(row: number): void {
    const { cells, capacity, tags, shares } = this;
    const masses = this.#masses;
    const { ofTag } = this.#tier;
    const first = this.firsts[row];
    const end = first + this.counts[row];
    let best = ofTag[tags[first]];
    let total = 0;
    let set = 0;
    for (let at = first; at < end; at++) masses[ofTag[tags[at]]] = 0;
    for (let at = first; at < end; at++) {
      const value = ofTag[tags[at]];
      masses[value] += shares[at];
      total += shares[at];
      set |= bitOf(value);
      if (masses[value] > masses[best]) best = value;
    }
    cells[VALUE * capacity + row] = best;
    cells[ODDS * capacity + row] = doubtOf(1 - masses[best] / total);
    cells[VALUES * capacity + row] = set;
  }
}

/** How many times a probability must be doubled to pass a half, up to `MAX_DOUBT`. */
export const MAX_DOUBT = 7;
export const doubtOf = (probability: number): number =>
  Math.min(MAX_DOUBT, Math.clz32(probability * 0xffff) - 16);
