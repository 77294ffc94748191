import type { Analyser } from '../morphology/analyser.ts';
import type { KnownWords } from '../morphology/known-words.ts';

/** What a model knows of words beside its conventions. */
export interface WordSources {
  analyser?: Analyser;
  knownWords?: KnownWords;
}

/** Below that of any word that has a rank. */
const RARE = 1e-7;

/** In proportion to a key's frequency; 0 if neither the vectors, the corpus nor the dictionary has it. */
export function frequencyOf(key: string, { analyser, knownWords }: WordSources): number {
  const ranked = knownWords?.frequencyOf(key);
  if (ranked || !analyser) return ranked ?? 0;
  if (analyser.dictionary?.lookUp(key).length) return RARE;
  return knownWords ? 0 : RARE * analyser.countOf(key);
}
