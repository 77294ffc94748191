import type { ArrayReader, Arrays } from '../base/named-arrays.ts';

/**
 * A weight for each numbered feature, learned by AdaGrad. There is a power of two of them, and numbers wrap around,
 * so a hash can number the features.
 */
export class SparseLinearModel {
  readonly #mask: number;

  constructor(
    readonly values: Float32Array,
    /** Empty when the weights are only read. */
    readonly squares = new Float32Array(0),
  ) {
    this.#mask = values.length - 1;
  }

  /** A weight moves little until its squared gradients add up to about `damping`. */
  static zeros(features: number, damping: number): SparseLinearModel {
    const size = 2 ** Math.ceil(Math.log2(features || 1));
    return new SparseLinearModel(new Float32Array(size), new Float32Array(size).fill(damping));
  }

  static fromBytes(array: ArrayReader): SparseLinearModel {
    const [scale] = array('scale', 'f32');
    const bytes = array('weights', 'i8');
    const values = new Float32Array(bytes.length);
    for (let at = 0; at < bytes.length; at++) values[at] = scale * bytes[at];
    return new SparseLinearModel(values);
  }

  /** A byte a weight. */
  toBytes(): Arrays {
    const { values } = this;
    let greatest = 1;
    for (let at = 0; at < values.length; at++)
      if (Math.abs(values[at]) > greatest) greatest = Math.abs(values[at]);
    const weights = new Int8Array(values.length);
    for (let at = 0; at < values.length; at++)
      weights[at] = (((values[at] * 127) / greatest + 128.5) | 0) - 128;
    return { weights, scale: Float32Array.of(greatest / 127) };
  }

  /** Over a range of features, each paired with a label. One feature's labels lie close together. */
  sum(features: readonly number[], start: number, end: number, label = 0): number {
    const { values } = this;
    const mask = this.#mask;
    let sum = 0;
    for (let at = start; at < end; at++) sum += values[(features[at] + label) & mask];
    return sum;
  }

  /** A step against the gradient for each weight of such a sum. */
  descend(
    features: readonly number[],
    start: number,
    end: number,
    label: number,
    gradient: number,
    rate: number,
  ): void {
    const { values, squares } = this;
    const mask = this.#mask;
    for (let at = start; at < end; at++) {
      const place = (features[at] + label) & mask;
      const total = squares[place] + gradient * gradient;
      squares[place] = total;
      values[place] -= (rate * gradient) / Math.sqrt(total);
    }
  }
}
