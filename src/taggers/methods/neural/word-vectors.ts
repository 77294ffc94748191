import { Heap } from '../../../kernels/heap.ts';
import { Matrix } from '../../../kernels/matrix.ts';
import { NetworkKernels } from '../../../kernels/network.ts';
import { VectorTable } from '../../../vectors/table.ts';
import { BATCH_TOKENS } from '../../decoding/batching.ts';
import { CASING } from '../../features/styles.ts';
import type { StoredTagger } from '../../tagger.ts';
import { Inputs } from './inputs.ts';
import type { NeuralSettings } from './method.ts';

/**
 * What a model's network receives for each word of its vocabulary, written in lower case. Capitalisation and
 * suffix vectors that stand beside the word's, as in the paper's presets, are no part of it.
 */
export function wordVectorsOf(stored: StoredTagger<NeuralSettings>): VectorTable {
  const { wordColumns: dimensions, preset } = stored.settings;
  const kernels = new NetworkKernels(new Heap());
  const inputs = new Inputs(kernels, stored);
  const sums = Matrix.reserve(kernels.heap, BATCH_TOKENS, stored.settings.inputs);
  const words = inputs.known.keys;
  const rows = new Float32Array(words.length * dimensions);
  const tableRows = new Int32Array(BATCH_TOKENS * inputs.width);
  for (let first = 0; first < words.length; first += BATCH_TOKENS) {
    const length = Math.min(BATCH_TOKENS, words.length - first);
    const starts = Array.from({ length }, (_, index) => index * inputs.width);
    for (const [index, start] of starts.entries())
      inputs.findRows({ form: words.at(first + index), style: CASING.chosen }, tableRows, start);
    inputs.write(sums, tableRows, starts);
    rows.set(sums.rowRange(0, length).columnRange(0, dimensions).read(), first * dimensions);
  }
  const unseen = stored.array('unseen', 'u8');
  return new VectorTable({
    words,
    dimensions,
    rows,
    unseen,
    text: stored.text,
    settings: { tagger: preset },
  });
}
