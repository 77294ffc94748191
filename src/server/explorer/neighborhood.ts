import type { Entry, Neighbor } from '../../vectors/table.ts';
import { fullCount } from './figures.ts';
import type { MappedWord } from './map.ts';
import { COUNTS } from './state.ts';
import type { Scene } from './view.ts';

export interface Neighborhood {
  /** Absent for an expression. */
  origin?: Entry;
  inferred?: string[];
  listed: Neighbor[];
  entries: Map<string, Entry>;
  mapped: MappedWord[];
}

export async function neighborhoodIn(
  space: string,
  { client, state: { q, k, infer }, signal }: Scene,
): Promise<Neighborhood> {
  const { neighbors, inferred } = await client.neighbors(
    { word: q, k: Math.max(...COUNTS), space, infer },
    { signal },
  );
  const found = await client.vectors(
    { words: [q, ...neighbors.map(({ word }) => word)], space, infer },
    { signal },
  );
  const roleAt = (rank: number) => (rank === 0 ? 'origin' : rank <= k ? 'listed' : 'further');
  return {
    origin: found[0] ?? undefined,
    inferred,
    listed: neighbors.slice(0, k),
    entries: new Map(found.flatMap((entry) => (entry ? [[entry.word, entry]] : []))),
    mapped: found.flatMap((entry, rank) => (entry ? [{ ...entry, role: roleAt(rank) }] : [])),
  };
}

export function factsOf(...origins: (Entry | undefined)[]): (string | false)[] {
  const frequency = origins.find((origin) => origin?.frequency !== undefined)?.frequency;
  return [
    frequency !== undefined && `${fullCount(frequency)} ${frequency === 1 ? 'occurrence' : 'occurrences'}`,
    origins.some((origin) => origin?.unseen) && 'not seen in training',
  ];
}
