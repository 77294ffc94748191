// The schema of each library function, under that function's name.
import type { Given, Resolved } from '../base/options.ts';

export * from './corpora.ts';
export * from './spaces.ts';
export * from './taggers.ts';
export * from './text.ts';
export * from './vectors.ts';

type Schemas = typeof import('./index.ts');

/** What a function's code is handed. */
export type Options<Name extends keyof Schemas> = Resolved<Schemas[Name]>;
/** What a program gives it. */
export type GivenTo<Name extends keyof Schemas> = Given<Schemas[Name]>;
