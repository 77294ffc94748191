import { FormCache } from '../../../base/form-cache.ts';
import { Heap } from '../../../kernels/heap.ts';
import { NetworkKernels } from '../../../kernels/network.ts';
import { BATCH_TOKENS, inBatches } from '../../decoding/batching.ts';
import { readFactors } from '../../decoding/factors.ts';
import { EDGES } from '../../features/feature-set.ts';
import { findStyles } from '../../features/styles.ts';
import type { Forms, StoredTagger, Tagger } from '../../tagger.ts';
import { formCandidates } from './form-candidates.ts';
import { Inputs } from './inputs.ts';
import { rowsOf, runForward, sentenceRows } from './layers/layer.ts';
import { openLattice, TAGS } from './layers/output.ts';
import { Workspace } from './layers/workspace.ts';
import type { NeuralSettings } from './method.ts';
import { composeNetwork } from './network.ts';
import type { LatticeShape } from './plan.ts';
import { RowCache } from './row-cache.ts';

/** Forms whose rows of the table are remembered. Finding those is slow, and they take little room. */
const DESCRIBED_FORMS = 48 * 1024;
/**
 * Forms whose projections are kept too, which take thirty times the room. Where only `tags` are wanted, the network is
 * most of the work, and no lemmas need the room.
 */
const PROJECTED_FORMS = { tags: 8 * BATCH_TOKENS, all: 3 * BATCH_TOKENS };

function latticeShape({ settings, tags, array }: StoredTagger<NeuralSettings>): LatticeShape {
  if (!settings.factored) return { tags: tags.length, hasTransitions: settings.transitions };
  return { factors: readFactors(array) };
}

export function openNeuralTagger(stored: StoredTagger<NeuralSettings>): Tagger {
  const { settings } = stored;
  const batchRows = EDGES + BATCH_TOKENS;
  const space = new Workspace(new NetworkKernels(new Heap()), { token: BATCH_TOKENS, form: batchRows });
  const inputs = new Inputs(space.kernels, stored);
  const lattice = openLattice(space, latticeShape(stored));
  const sums = space.tensor('form', settings.inputs);
  const network = composeNetwork(space, settings, sums, [{ name: TAGS, lattice }], PROJECTED_FORMS.tags);
  for (const { name, values } of space.parameters) values.write(stored.array(`weights/${name}`, 'f32'));
  lattice.refresh();
  inputs.writeEdges(sums.values);
  runForward(network.formLayers, { start: 0, end: EDGES });

  const described = new FormCache(DESCRIBED_FORMS);
  const tableRows = new Int32Array(DESCRIBED_FORMS * inputs.width);
  const candidates = formCandidates(lattice, stored.analyser, DESCRIBED_FORMS);
  const projected = new RowCache(DESCRIBED_FORMS, PROJECTED_FORMS.tags);
  const styles = new Uint8Array(BATCH_TOKENS);
  const numbers = new Int32Array(BATCH_TOKENS);

  /** Gives each token its form's number, and describes the forms that are new. */
  function describe(forms: Forms, starts: Int32Array): void {
    if (described.size + forms.length > DESCRIBED_FORMS || candidates?.isFull(described.size)) {
      described.clear();
      projected.clear();
    }
    for (let next = 1; settings.styled && next < starts.length; next++)
      findStyles(styles, forms, starts[next - 1], starts[next]);
    for (let token = 0; token < forms.length; token++) {
      const fresh = described.size;
      numbers[token] = described.numberOf(forms[token], styles[token]);
      if (numbers[token] < fresh) continue;
      const styled = { form: forms[token], style: styles[token] };
      inputs.findRows(styled, tableRows, fresh * inputs.width);
      candidates?.keep(fresh, inputs.describer.analyse(styled));
    }
  }

  /** Gives each token its form's projection. The cache's rows come after those of a batch, where the layers write. */
  function project(tokens: number): void {
    const formOfToken = space.formOfToken.view();
    const [starts, targets]: number[][] = [[], []];
    for (let token = 0; token < tokens; token++) {
      let row = projected.find(numbers[token]);
      if (row < 0) {
        row = projected.assign(numbers[token]);
        starts.push(numbers[token] * inputs.width);
        targets.push(batchRows + row);
      }
      formOfToken[token] = batchRows + row;
    }
    const rows = { start: EDGES, end: EDGES + starts.length };
    inputs.write(rowsOf(sums.values, rows), tableRows, starts);
    runForward(network.formLayers, rows);
    const { cells, stride } = network.projections.values;
    const view = cells.view();
    for (let row = rows.start; row < rows.end; row++)
      view.copyWithin(targets[row - EDGES] * stride, row * stride, (row + 1) * stride);
  }

  const { tag } = inBatches((forms, starts, withConfidences) => {
    describe(forms, starts);
    projected.startBatch(withConfidences === false ? PROJECTED_FORMS.tags : PROJECTED_FORMS.all);
    project(forms.length);
    runForward(network.tokenLayers, sentenceRows(starts));
    candidates?.offer(numbers.subarray(0, forms.length));
    return lattice.decode(starts, stored.tags, withConfidences);
  });
  return { tag, knownWords: inputs.known };
}
