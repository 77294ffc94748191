import type { Analyser, Analysis } from '../../../morphology/analyser.ts';
import { BATCH_TOKENS } from '../../decoding/batching.ts';
import { emptyCandidates, writeCandidates } from '../../decoding/candidates.ts';
import type { DenseLattice } from '../../decoding/dense-lattice.ts';
import { FactoredLattice } from '../../decoding/factored-lattice.ts';
import type { Lattice } from './layers/output.ts';

/** Remembers the candidate tags of forms, which are numbered in order from 0, and may start again. */
export interface FormCandidates {
  keep(form: number, analysis: Analysis): void;
  /** Whether a batch may not fit after so many forms. */
  isFull(forms: number): boolean;
  /** Tells the lattice the forms of a batch's tokens, once it has their scores. */
  offer(forms: Int32Array): void;
}

const KEPT_CANDIDATES = 2 ** 18;

/** Kept as the lattice reads them, in a fraction of the room that analyses take. */
function packed(lattice: FactoredLattice, tags: number, capacity: number): FormCandidates {
  // Room that is never written is free.
  const sets = emptyCandidates(capacity, KEPT_CANDIDATES + BATCH_TOKENS * tags);
  lattice.candidates = sets;
  return {
    keep: (form, analysis) => writeCandidates(sets, form, analysis),
    isFull: (forms) => sets.starts[forms] > KEPT_CANDIDATES,
    offer(forms) {
      lattice.setOfToken = forms;
    },
  };
}

function terms(lattice: DenseLattice): FormCandidates {
  const analyses: Analysis[] = [];
  return {
    keep(form, analysis) {
      analyses[form] = analysis;
    },
    isFull: () => false,
    offer: (forms) => lattice.bindTerms(Array.from(forms, (form) => analyses[form])),
  };
}

/** A lattice over all tags heeds only the candidates of the words in a list of terms. */
export function formCandidates(
  lattice: Lattice,
  analyser: Analyser,
  capacity: number,
): FormCandidates | undefined {
  if (lattice instanceof FactoredLattice) return packed(lattice, analyser.tags.length, capacity);
  return analyser.isTermList ? terms(lattice) : undefined;
}
