import { Heap } from '../../kernels/heap.ts';
import { Matrix } from '../../kernels/matrix.ts';
import { NetworkKernels } from '../../kernels/network.ts';
import { BATCH_TOKENS, inBatches } from '../batching.ts';
import { EDGES, LEFT, RIGHT } from '../features.ts';
import type { StoredTagger, Tagger } from '../tagger.ts';
import { Inputs } from './inputs.ts';
import { Network } from './network.ts';
import type { NeuralSettings } from './settings.ts';

/** For the projections of forms already met. */
const CACHE_BYTES = 96 * 2 ** 20;
/** The cache must hold on to no long text. */
const MAX_CACHED_LENGTH = 64;

export function openNeuralTagger(stored: StoredTagger<NeuralSettings>): Tagger {
  const kernels = new NetworkKernels(new Heap());
  const inputs = new Inputs(stored);
  const network = new Network(kernels, stored.settings, stored.tags.length, BATCH_TOKENS);
  const { columns } = network.weights.projection;
  const capacity = Math.floor(CACHE_BYTES / 4 / columns);
  const fresh = Matrix.reserve(kernels.heap, BATCH_TOKENS, stored.settings.inputs);
  const projections = Matrix.reserve(kernels.heap, capacity + BATCH_TOKENS, columns);
  for (const [name, matrix] of Object.entries(network.weights))
    matrix.write(stored.array(`weights/${name}`, 'f32'));
  network.lattice.refresh();
  const cells = fresh.cells.view();
  const centre = network.centre.view();
  for (const edge of [LEFT, RIGHT]) inputs.addEdge(cells, edge * fresh.stride, edge);
  network.project(projections.rowRange(0, EDGES), fresh.rowRange(0, EDGES));

  // The first forms met, which include the frequent ones, keep their rows; later ones borrow a row for a batch.
  const kept = new Map<string, number>();
  let used = EDGES;
  let borrowed = 0;
  return inBatches((forms, starts) => {
    if (borrowed > 2 * capacity) {
      kept.clear();
      [used, borrowed] = [EDGES, 0];
    }
    const isKeeping = used < capacity;
    const met = new Map<string, number>();
    for (let token = 0; token < forms.length; token++) {
      const form = forms[token];
      let row = kept.get(form) ?? met.get(form);
      if (row === undefined) {
        const offset = met.size * fresh.stride;
        inputs.addForm(cells.fill(0, offset, offset + fresh.stride), offset, form);
        row = used + met.size;
        met.set(form, row);
      }
      centre[token] = row;
    }
    network.project(projections.rowRange(used, used + met.size), fresh.rowRange(0, met.size));
    if (isKeeping) {
      // A slice of a string keeps the whole of it alive; joining makes a copy.
      for (const [form, row] of met) if (form.length <= MAX_CACHED_LENGTH) kept.set([...form].join(''), row);
      used += met.size;
    } else borrowed += met.size;
    network.score(projections, starts);
    return network.lattice.decode(starts, stored.tags);
  });
}
