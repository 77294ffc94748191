import { Heap } from '../../../kernels/heap.ts';
import { NetworkKernels } from '../../../kernels/network.ts';
import type { Analysis } from '../../../morphology/analyser.ts';
import { BATCH_TOKENS, inBatches } from '../../decoding/batching.ts';
import { listCandidates } from '../../decoding/candidates.ts';
import { FactoredLattice } from '../../decoding/factored-lattice.ts';
import { readFactors } from '../../decoding/factors.ts';
import { EDGES } from '../../features/feature-set.ts';
import { findStyles } from '../../features/styles.ts';
import type { StoredTagger, Tagger } from '../../tagger.ts';
import type { StyledForm } from './describer.ts';
import { FormCache } from './form-cache.ts';
import { Inputs } from './inputs.ts';
import { rowsOf, runForward, sentenceRows } from './layers/layer.ts';
import { type Lattice, openLattice, TAGS } from './layers/output.ts';
import { Workspace } from './layers/workspace.ts';
import type { NeuralSettings } from './method.ts';
import { composeNetwork, projectionColumns } from './network.ts';
import type { LatticeShape } from './plan.ts';

/** For the projections of forms already met. */
const CACHE_BYTES = 64 * 2 ** 20;
/** The cache starts afresh once it has turned away so many times the forms that it holds. */
const TURNOVERS = 4;

function latticeShape({ settings, tags, array }: StoredTagger<NeuralSettings>): LatticeShape {
  if (!settings.factored) return { tags: tags.length, hasTransitions: settings.transitions };
  return { factors: readFactors(array) };
}

/** A lattice over all tags heeds only the candidates of the words that a dictionary lists. */
function offerCandidates(lattice: Lattice, analyses: Analysis[]): void {
  if (lattice instanceof FactoredLattice) lattice.candidates = listCandidates(analyses);
  else lattice.bindTerms(analyses);
}

export function openNeuralTagger(stored: StoredTagger<NeuralSettings>): Tagger {
  const { settings } = stored;
  const capacity = Math.floor(CACHE_BYTES / 4 / projectionColumns(settings));
  const batchRows = EDGES + BATCH_TOKENS;
  const space = new Workspace(new NetworkKernels(new Heap()), { token: BATCH_TOKENS, form: batchRows });
  const inputs = new Inputs(space.kernels, stored);
  const lattice = openLattice(space, latticeShape(stored));
  const sums = space.tensor('form', settings.inputs);
  const network = composeNetwork(space, settings, sums, [{ name: TAGS, lattice }], capacity + BATCH_TOKENS);
  for (const { name, values } of space.parameters) values.write(stored.array(`weights/${name}`, 'f32'));
  lattice.refresh();
  inputs.writeEdges(sums.values);
  runForward(network.formLayers, { start: 0, end: EDGES });

  /** The cache's rows come after those of a batch, where the layers write. */
  function remember(forms: StyledForm[], first: number): void {
    const rows = { start: EDGES, end: EDGES + forms.length };
    inputs.write(rowsOf(sums.values, rows), forms);
    runForward(network.formLayers, rows);
    const { cells, stride } = network.projections.values;
    cells.view().copyWithin((batchRows + first) * stride, rows.start * stride, rows.end * stride);
  }

  // The first forms met, which include the frequent ones, keep their rows; later ones have a row for one batch.
  const cache = new FormCache(capacity + BATCH_TOKENS);
  const styles = new Uint8Array(BATCH_TOKENS);
  const analyses: Analysis[] = [];
  let turnedAway = 0;
  const { tag } = inBatches((forms, starts, withConfidences) => {
    turnedAway += Math.max(0, cache.size - capacity);
    cache.truncate(capacity);
    if (turnedAway > TURNOVERS * capacity) {
      cache.truncate(0);
      turnedAway = 0;
    }
    const known = cache.size;
    const fresh: StyledForm[] = [];
    for (let next = 1; settings.styled && next < starts.length; next++)
      findStyles(styles, forms, starts[next - 1], starts[next]);
    const formOfToken = space.formOfToken.view();
    for (let token = 0; token < forms.length; token++) {
      const number = cache.numberOf(forms[token], styles[token]);
      if (number === known + fresh.length) fresh.push({ form: forms[token], style: styles[token] });
      formOfToken[token] = batchRows + number;
    }
    remember(fresh, known);
    runForward(network.tokenLayers, sentenceRows(starts));
    if (settings.factored || stored.analyser.isTermList) {
      for (const [place, form] of fresh.entries()) analyses[known + place] = inputs.describer.analyse(form);
      const rows = space.formOfToken.view();
      offerCandidates(
        lattice,
        forms.map((_, token) => analyses[rows[token] - batchRows]),
      );
    }
    return lattice.decode(starts, stored.tags, withConfidences);
  });
  return { tag, knownWords: inputs.known };
}
