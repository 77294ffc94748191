import { Memo } from '../../../base/memo.ts';
import { readerUnder } from '../../../base/named-arrays.ts';
import { Heap } from '../../../kernels/heap.ts';
import { NetworkKernels } from '../../../kernels/network.ts';
import { readWords } from '../../../vectors/word-list.ts';
import { BATCH_TOKENS, inBatches } from '../../decoding/batching.ts';
import { DenseLattice } from '../../decoding/dense-lattice.ts';
import { EDGES, FeatureSet, shiftIds } from '../../features/feature-set.ts';
import { wordOf } from '../../features/word.ts';
import { byteReader, openByteRows } from '../../model/byte-rows.ts';
import { openSparseRows } from '../../model/sparse-rows.ts';
import type { StoredTagger, Tagger } from '../../tagger.ts';
import type { MaxentSettings } from './method.ts';

export function openMaxentTagger({
  settings,
  tags,
  text,
  array,
  analyser,
}: StoredTagger<MaxentSettings>): Tagger {
  const features = new FeatureSet(settings.features, readWords('features', array));
  const kernels = new NetworkKernels(new Heap());
  const read = readerUnder('rows', array);
  const addRows = settings.sparse
    ? openSparseRows(read)
    : openByteRows(kernels, byteReader({ values: read('values', 'i8'), scales: read('scales', 'f32') }));
  const lattice = new DenseLattice(kernels, tags.length, BATCH_TOKENS, true);
  lattice.transitions.write(array('transitions', 'f32'));
  lattice.refresh();
  const shifted = new Int32Array(BATCH_TOKENS);
  const analyses = new Memo((form) => analyser.analyse(form));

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
    if (analyser.isTermList) lattice.bindTerms(forms.map((form) => analyses.get(form)));
    return lattice.decode(starts, tags);
  });
}
