import { wasm } from './compiled/projection.ts';
import type { Block, Heap } from './heap.ts';
import { instantiate } from './instantiate.ts';

type Kernels = Record<'addScaled' | 'normalizeRows', (...args: number[]) => void>;

/** Arithmetic on blocks that hold rows of `width` values, one after another. */
export class DenseRows {
  readonly #kernels: Kernels;

  constructor(
    private readonly heap: Heap,
    readonly width: number,
  ) {
    this.#kernels = instantiate(wasm, heap);
  }

  /** Adds `scale` times row `from` of `source` to row `to` of `target`. */
  add(target: Block<'f32'>, to: number, source: Block<'f32'>, from: number, scale: number): void {
    const rowBytes = this.width * Float32Array.BYTES_PER_ELEMENT;
    this.#kernels.addScaled(
      target.address + to * rowBytes,
      source.address + from * rowBytes,
      this.width,
      scale,
    );
  }

  /** Scales each row to length 1, and returns the lengths that they had. A row of zeros stays as it is. */
  normalize(rows: Block<'f32'>): Float32Array {
    return this.heap.scoped(() => {
      const lengths = this.heap.reserve('f32', rows.length / this.width);
      this.#kernels.normalizeRows(rows.address, lengths.length, this.width, lengths.address);
      return lengths.view().slice();
    });
  }
}
