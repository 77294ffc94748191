import type { Template } from '../../features/table/columns.ts';
import type { TokenTable } from '../../features/table/token-table.ts';
import type { Tier } from '../../features/tiers.ts';

/** Changes the tier's value to `to` wherever a candidate has it and the template finds `cells`. */
export interface Rule {
  template: number;
  to: number;
  cells: number[];
}

/** One tier's values, as rules change them. They start as the likeliest, in the table's `value` column. */
export class Pass {
  readonly distances: Int32Array[];
  readonly values: Int32Array;
  /** The last rule that changed each row, or -1. */
  readonly lastRules: Int32Array;
  /** For each value, the open rows that allow it. */
  readonly #allowing: number[][];

  constructor(
    readonly table: TokenTable,
    private readonly tier: Tier,
    templates: readonly Template[],
  ) {
    this.distances = templates.map((template) => table.distances(template));
    this.values = table.column('value');
    this.lastRules = new Int32Array(table.capacity);
    this.#allowing = tier.values.map(() => []);
  }

  start(open: readonly number[]): void {
    const { table } = this;
    for (const rows of this.#allowing) rows.length = 0;
    for (const row of open) {
      table.findAgreement(row);
      this.lastRules[row] = -1;
      for (let at = table.firsts[row], end = at + table.counts[row]; at < end; at++) {
        const rows = this.#allowing[this.tier.ofTag[table.tags[at]]];
        if (rows.length === 0 || rows[rows.length - 1] !== row) rows.push(row);
      }
    }
  }

  rowsAllowing(value: number): readonly number[] {
    return this.#allowing[value];
  }

  /** The rows that a rule changes. All are found before any changes. */
  matches({ template, to, cells: wanted }: Rule): number[] {
    const { cells } = this.table;
    const distances = this.distances[template];
    const rows = this.#allowing[to];
    const found: number[] = [];
    const last = wanted.length - 1;
    const [distance, value] = [distances[last], wanted[last]];
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at];
      if (cells[row + distance] !== value) continue;
      let cell = 0;
      while (cell < last && cells[row + distances[cell]] === wanted[cell]) cell++;
      if (cell === last && this.values[row] !== to) found.push(row);
    }
    return found;
  }

  change(row: number, to: number, rule: number): void {
    this.values[row] = to;
    this.lastRules[row] = rule;
  }
}

export const packRules = (rules: readonly Rule[]): Int32Array =>
  Int32Array.from(rules.flatMap(({ template, to, cells }) => [template, to, cells.length, ...cells]));

export function unpackRules(packed: Int32Array): Rule[] {
  const rules: Rule[] = [];
  for (let at = 0; at < packed.length; at += 3 + packed[at + 2]) {
    rules.push({
      template: packed[at],
      to: packed[at + 1],
      cells: [...packed.subarray(at + 3, at + 3 + packed[at + 2])],
    });
  }
  return rules;
}
