import { Heap } from '../../kernels/heap.ts';
import { Matrix } from '../../kernels/matrix.ts';
import { NetworkKernels } from '../../kernels/network.ts';
import { BATCH_TOKENS, inBatches } from '../batching.ts';
import { EDGES } from '../features.ts';
import { Lattice } from '../lattice.ts';
import type { StoredTagger, Tagger } from '../tagger.ts';
import { listCandidates } from './candidates.ts';
import { FactoredLattice } from './factored-lattice.ts';
import { FormCache } from './form-cache.ts';
import { Inputs } from './inputs.ts';
import { type Head, Network } from './network.ts';
import type { NeuralSettings } from './settings.ts';

/** For the projections of forms already met. */
const CACHE_BYTES = 64 * 2 ** 20;
/** The cache starts afresh once it has turned away so many times the forms that it holds. */
const TURNOVERS = 4;

function openHead(kernels: NetworkKernels, { settings, tags, array }: StoredTagger<NeuralSettings>): Head {
  if (!settings.factored) return new Lattice(kernels, tags.length, BATCH_TOKENS, settings.transitions);
  const [starts, outputs, labels] = ['starts', 'outputs', 'labels'].map((name) =>
    array(`factors/${name}`, 'i32'),
  );
  return new FactoredLattice(kernels.heap, { starts, outputs, labels }, BATCH_TOKENS, listCandidates([]));
}

export function openNeuralTagger(stored: StoredTagger<NeuralSettings>): Tagger {
  const kernels = new NetworkKernels(new Heap());
  const inputs = new Inputs(kernels, stored);
  const head = openHead(kernels, stored);
  const network = new Network(kernels, stored.settings, head);
  const { columns } = network.weights.projection;
  const capacity = Math.floor(CACHE_BYTES / 4 / columns);
  const projections = Matrix.reserve(kernels.heap, EDGES + capacity + BATCH_TOKENS, columns);
  for (const [name, matrix] of Object.entries(network.weights))
    matrix.write(stored.array(`weights/${name}`, 'f32'));
  network.freeze();
  network.project(projections.rowRange(0, EDGES), inputs.ofEdges());
  const centre = network.centre.view();

  // The first forms met, which include the frequent ones, keep their rows; later ones have a row for one batch.
  const cache = new FormCache(capacity + BATCH_TOKENS);
  let turnedAway = 0;
  return inBatches((forms, starts, wish) => {
    turnedAway += Math.max(0, cache.size - capacity);
    cache.truncate(capacity);
    if (turnedAway > TURNOVERS * capacity) {
      cache.truncate(0);
      turnedAway = 0;
    }
    const known = cache.size;
    const fresh: string[] = [];
    for (let token = 0; token < forms.length; token++) {
      const number = cache.numberOf(forms[token]);
      if (number === known + fresh.length) fresh.push(forms[token]);
      centre[token] = EDGES + number;
    }
    network.project(projections.rowRange(EDGES + known, EDGES + cache.size), inputs.ofForms(fresh));
    network.score(projections, starts);
    if (head instanceof FactoredLattice)
      head.candidates = listCandidates(forms.map((form) => stored.analyser.analyse(form)));
    return head.decode(starts, stored.tags, wish);
  });
}
