import { mix } from '../../../kernels/feature-hash.ts';
import { cellsOf, PADDING, type Template } from '../../features/table/columns.ts';
import type { Pass, Rule } from './pass.ts';

const MAX_PROBES = 16;
const [MIN_BITS, MAX_BITS] = [16, 24];
/** A score that no number of tokens brings back to the threshold. */
const STRUCK_OFF = -(2 ** 30);

/**
 * For every rule that applies anywhere, the tokens that it would mend less those it would spoil. A change of
 * one token moves only the scores of rules that look at it (after Ngai and Florian, 2001). Rules are known by
 * a hash, so a score may be wrong once in a long while: check it before use.
 */
export class Scoreboard {
  /** A key and a score in each slot. A rule that finds no slot never will, and is never proposed. */
  readonly #slots: Int32Array;
  /** The rules that have reached the threshold, by their slots. */
  readonly #contenders = new Map<number, Rule>();
  #listed: number[] = [];
  /** For each offset, the templates that a change of value there affects. */
  readonly #affected: number[][] = [];
  /** Each row's possible values lie in `#options`, from `#firsts[row]` on. */
  readonly #firsts: Int32Array;
  readonly #options: Int32Array;

  constructor(
    private readonly pass: Pass,
    templates: readonly Template[],
    private readonly gold: Int32Array,
    values: number,
    private readonly threshold: number,
  ) {
    const { rows } = pass.table;
    const firsts = new Int32Array(rows + 1);
    for (let value = 0; value < values; value++) for (const row of pass.rowsAllowing(value)) firsts[row]++;
    for (let row = 0; row < rows; row++) firsts[row + 1] += firsts[row];
    this.#options = new Int32Array(firsts[rows]);
    for (let value = 0; value < values; value++)
      for (const row of pass.rowsAllowing(value)) this.#options[--firsts[row]] = value;
    this.#firsts = firsts;
    const bits = Math.ceil(Math.log2((this.#options.length * templates.length) / 4));
    this.#slots = new Int32Array(2 * 2 ** Math.max(MIN_BITS, Math.min(MAX_BITS, bits)));
    for (let offset = -PADDING; offset <= PADDING; offset++) {
      const looks = (template: number): boolean =>
        offset === 0 ||
        cellsOf(templates[template]).some((cell) => cell.column === 'value' && cell.offset === offset);
      this.#affected.push([...templates.keys()].filter(looks));
    }
    // The right tokens go first, so that only rules that outweigh their harm reach the threshold.
    for (const isRight of [true, false]) {
      for (let row = 0; row < rows; row++)
        if ((pass.values[row] === gold[row]) === isRight) this.#count(row, this.#affected[PADDING], 1);
    }
  }

  /** The rule with the best score, if that reaches the threshold. The earlier template wins a tie. */
  best(): { rule: Rule; slot: number } | undefined {
    const slots = this.#slots;
    const listed = this.#listed;
    const rule = (slot: number): Rule => this.#contenders.get(slot) as Rule;
    let best = -1;
    let kept = 0;
    for (const slot of listed) {
      const score = slots[slot + 1];
      if (score < this.threshold) {
        this.#contenders.delete(slot);
        continue;
      }
      listed[kept++] = slot;
      if (
        best < 0 ||
        score > slots[best + 1] ||
        (score === slots[best + 1] && rule(slot).template < rule(best).template)
      )
        best = slot;
    }
    listed.length = kept;
    return best < 0 ? undefined : { rule: rule(best), slot: best };
  }

  strikeOff(slot: number): void {
    this.#slots[slot + 1] = STRUCK_OFF;
  }

  change(row: number, to: number, rule: number): void {
    for (let offset = -PADDING; offset <= PADDING; offset++)
      this.#count(row - offset, this.#affected[offset + PADDING], -1);
    this.pass.change(row, to, rule);
    for (let offset = -PADDING; offset <= PADDING; offset++)
      this.#count(row - offset, this.#affected[offset + PADDING], 1);
  }

  /** Adds a row's part in the scores, or with a `sign` of -1 takes it back. */
  #count(row: number, templates: readonly number[], sign: number): void {
    const start = this.#firsts[row];
    const end = this.#firsts[row + 1];
    if (start === end) return;
    const { table, distances, values } = this.pass;
    const gold = this.gold[row];
    const isRight = values[row] === gold;
    for (const template of templates) {
      const context = table.hash(mix(1, template), distances[template], row);
      for (let at = start; at < end; at++) {
        const to = this.#options[at];
        if ((to === gold) !== isRight)
          this.#add(mix(context, to) || 1, isRight ? -sign : sign, row, template, to);
      }
    }
  }

  #add(key: number, amount: number, row: number, template: number, to: number): void {
    const slots = this.#slots;
    const mask = slots.length - 2;
    for (let probe = 0, slot = key & mask; probe < MAX_PROBES; probe++, slot = (slot + 2) & mask) {
      if (slots[slot] !== key && slots[slot] !== 0) continue;
      slots[slot] = key;
      slots[slot + 1] += amount;
      if (amount > 0 && slots[slot + 1] === this.threshold && !this.#contenders.has(slot)) {
        const cells = Array.from(
          this.pass.distances[template],
          (distance) => this.pass.table.cells[row + distance],
        );
        this.#contenders.set(slot, { template, to, cells });
        this.#listed.push(slot);
      }
      return;
    }
  }
}
