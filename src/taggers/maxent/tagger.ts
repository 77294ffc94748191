import { Heap } from '../../kernels/heap.ts';
import { NetworkKernels } from '../../kernels/network.ts';
import { readerUnder, readWords } from '../arrays.ts';
import { BATCH_TOKENS, inBatches } from '../batching.ts';
import { openByteRows } from '../byte-rows.ts';
import { EDGES, FeatureSet, shiftIds } from '../features.ts';
import { Lattice } from '../lattice.ts';
import type { StoredTagger, Tagger } from '../tagger.ts';
import { wordOf } from '../word.ts';
import type { MaxentSettings } from './settings.ts';
import { openSparseRows } from './sparse-rows.ts';

export function openMaxentTagger({ settings, tags, text, array }: StoredTagger<MaxentSettings>): Tagger {
  const features = new FeatureSet(settings.features, readWords('features', array));
  const kernels = new NetworkKernels(new Heap());
  const read = readerUnder('rows', array);
  const addRows = settings.sparse ? openSparseRows(read) : openByteRows(kernels, read);
  const lattice = new Lattice(kernels, tags.length, BATCH_TOKENS, true);
  lattice.transitions.write(array('transitions', 'f32'));
  lattice.refresh();
  const shifted = new Int32Array(BATCH_TOKENS);

  return inBatches((forms, starts) => {
    const places = new Map([...new Set(forms)].map((form, place) => [form, place + EDGES]));
    const words = [...places.keys()].map((form) => wordOf(form, text));
    const ids = Int32Array.from(forms, (form) => places.get(form) as number);
    const scores = lattice.scores.rowRange(0, forms.length);
    kernels.clear(scores);
    for (const [template, { offset }] of settings.features.entries()) {
      const rows = features.rowsOf(template, words);
      shiftIds(shifted, ids, starts, offset);
      addRows(scores, (token) => rows[shifted[token]]);
    }
    lattice.normaliseEachStep(starts);
    return lattice.decode(starts, tags);
  });
}
