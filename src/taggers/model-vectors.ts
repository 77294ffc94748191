import { decodeContainer } from '../io/container.ts';
import { inputError } from '../io/errors.ts';
import { paddedColumns } from '../kernels/matrix.ts';
import { VectorTable } from '../vectors/table.ts';
import { MODEL_FORMAT, type ModelMeta, storedTagger } from './model.ts';
import { Inputs } from './neural/inputs.ts';
import type { NeuralSettings } from './neural/settings.ts';
import type { StoredTagger } from './tagger.ts';

/**
 * What a model's network receives for each word of its vocabulary, written in lower case. Capitalisation and
 * suffix vectors that stand beside the word's, as in the paper's presets, are no part of it.
 */
export function modelVectors(bytes: Uint8Array, name: string): VectorTable {
  const stored = storedTagger(decodeContainer<ModelMeta>(bytes, name, MODEL_FORMAT));
  if (stored.method !== 'neural') {
    throw inputError(name, undefined, `a ${stored.method} model has no word vectors. Give a neural one.`);
  }
  const neural = stored as StoredTagger<NeuralSettings>;
  const { wordColumns: dimensions, preset } = neural.settings;
  const inputs = new Inputs(neural);
  const { words } = inputs;
  const input = new Float32Array(paddedColumns(neural.settings.inputs));
  const vector = input.subarray(0, dimensions);
  const rows = new Float32Array(words.length * dimensions);
  for (let row = 0; row < words.length; row++) {
    inputs.addForm(input.fill(0), 0, words.at(row));
    rows.set(vector, row * dimensions);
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
