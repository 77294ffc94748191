// The schema of each library function, under that function's name.
import type { Given, Resolved } from '../base/options.ts';

export {
  corpusConvert,
  corpusReanalyse,
  corpusRevise,
  corpusSplit,
  corpusStats,
  lexicon,
} from './corpora.ts';
export { build, count, merge, reduce, worker } from './spaces.ts';
export { crossval, ensemble, rules, score, tag, train, vote } from './taggers.ts';
export { download, extract } from './text.ts';
export {
  analogy,
  compare,
  evaluate,
  exportVectors,
  info,
  loadVectors,
  neighbors,
  serve,
  similarity,
} from './vectors.ts';

type Schemas = typeof import('./index.ts');

/** What a function's code is handed. */
export type Options<Name extends keyof Schemas> = Resolved<Schemas[Name]>;
/** What a program gives it. */
export type GivenTo<Name extends keyof Schemas> = Given<Schemas[Name]>;
