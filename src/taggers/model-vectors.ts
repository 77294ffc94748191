import { inputError } from '../base/errors.ts';
import { decodeContainer } from '../io/container.ts';
import { Heap } from '../kernels/heap.ts';
import { NetworkKernels } from '../kernels/network.ts';
import { VectorTable } from '../vectors/table.ts';
import { BATCH_TOKENS } from './batching.ts';
import { MODEL_FORMAT, type ModelMeta, storedTagger } from './model.ts';
import { Inputs } from './neural/inputs.ts';
import type { NeuralSettings } from './neural/settings.ts';
import type { StoredTagger } from './tagger.ts';

export const hasWordVectors = ({ tagger }: ModelMeta): boolean => tagger.method === 'neural';

/**
 * What a model's network receives for each word of its vocabulary, written in lower case. Capitalisation and
 * suffix vectors that stand beside the word's, as in the paper's presets, are no part of it.
 */
export function modelVectors(bytes: Uint8Array, name: string): VectorTable {
  const container = decodeContainer<ModelMeta>(bytes, name, MODEL_FORMAT);
  const stored = storedTagger(container);
  if (!hasWordVectors(container.header.meta)) {
    throw inputError(name, undefined, `this ${stored.method} model has no word vectors. Give a neural one.`);
  }
  const neural = stored as StoredTagger<NeuralSettings>;
  const { wordColumns: dimensions, preset } = neural.settings;
  const inputs = new Inputs(new NetworkKernels(new Heap()), neural);
  const { words } = inputs;
  const rows = new Float32Array(words.length * dimensions);
  for (let first = 0; first < words.length; first += BATCH_TOKENS) {
    const length = Math.min(BATCH_TOKENS, words.length - first);
    const forms = Array.from({ length }, (_, index) => words.at(first + index));
    rows.set(inputs.ofForms(forms).columnRange(0, dimensions).read(), first * dimensions);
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
