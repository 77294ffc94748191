import type { Matrix } from '../kernels/matrix.ts';
import { under } from './arrays.ts';
import type { ArrayReader, Arrays } from './tagger.ts';

/** A table kept as a byte a cell and a scale a row: a quarter of the size, and as accurate a tagger. */
export class ByteRows {
  readonly #width: number;

  private constructor(
    private readonly values: Int8Array,
    private readonly scales: Float32Array,
  ) {
    this.#width = values.length / scales.length;
  }

  static empty(rows: number, width: number): ByteRows {
    return new ByteRows(new Int8Array(rows * width), new Float32Array(rows));
  }

  static read(name: string, read: ArrayReader): ByteRows {
    return new ByteRows(read(`${name}/values`, 'i8'), read(`${name}/scales`, 'f32'));
  }

  store(name: string): Arrays {
    return under(name, { values: this.values, scales: this.scales });
  }

  /** Rounds the rows of `source` into the table, from row `first` on. */
  set(first: number, source: Matrix): this {
    const { values, scales } = this;
    const width = this.#width;
    const cells = source.cells.view();
    for (let row = 0; row < source.rows; row++) {
      const from = row * source.stride;
      const to = (first + row) * width;
      let greatest = 0;
      for (let column = 0; column < width; column++) {
        const size = Math.abs(cells[from + column]);
        if (size > greatest) greatest = size;
      }
      scales[first + row] = greatest / 127;
      const factor = 127 / (greatest || 1);
      for (let column = 0; column < width; column++) {
        values[to + column] = ((cells[from + column] * factor + 128.5) | 0) - 128;
      }
    }
    return this;
  }

  /** Adds a row to `target` from `offset` on; a negative row adds nothing. */
  addTo(target: Float32Array, offset: number, row: number): void {
    if (row < 0) return;
    const { values } = this;
    const width = this.#width;
    const scale = this.scales[row];
    for (let column = 0, at = row * width; column < width; column++, at++) {
      target[offset + column] += scale * values[at];
    }
  }
}
