// All that the page shows but the text to tag is in the address's fragment, which is never sent to the server.
import type { ApiAnswer } from '../../http/contract.ts';

export type Served = ApiAnswer<'info'>;

export interface State {
  view: 'words' | 'tagger';
  q: string;
  space: string;
  /** The name of the second space, or empty. */
  compare: string;
  k: number;
  /** Whether unknown words get vectors from their spelling. */
  infer: boolean;
}

export const COUNTS = [10, 15, 25, 50];

function defaultsFor({ spaces }: Served): State {
  const space = spaces[0]?.name ?? '';
  return { view: space ? 'words' : 'tagger', q: '', space, compare: '', k: 15, infer: false };
}

/** A link made for another server still opens: what does not apply here falls back to its default. */
export function readState(served: Served): State {
  const given = new URLSearchParams(location.hash.slice(1));
  const defaults = defaultsFor(served);
  const names = served.spaces.map(({ name }) => name);
  const oneOf = <Key extends keyof State>(key: Key, choices: State[Key][]): State[Key] =>
    choices.find((choice) => String(choice) === given.get(key)) ?? defaults[key];
  const [space, compare] = [oneOf('space', names), oneOf('compare', ['', ...names])];
  return {
    view: oneOf('view', served.tagger ? ['tagger'] : []),
    q: given.get('q') ?? '',
    space,
    compare: compare === space ? '' : compare,
    k: oneOf('k', COUNTS),
    infer: oneOf('infer', [true]),
  };
}

export function addressOf(state: State, served: Served): string {
  const defaults = defaultsFor(served);
  const changed = Object.entries(state).filter(([key, value]) => value !== defaults[key as keyof State]);
  return `#${new URLSearchParams(changed)}`;
}
