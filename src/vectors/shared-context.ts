import type { Neighbor } from './table.ts';

/** A word that stands beside both a query and its neighbour. */
export interface SharedContext {
  word: string;
  /** Where it stands, seen from them. */
  side: 'left' | 'right';
  /** Its part of the dot product of their weighted rows, from 0 to 1. */
  share: number;
  /** Its HAL counts with the query and with the neighbour. */
  counts: [number, number];
}

export interface ExplainedNeighbor extends Neighbor {
  /** When an explanation was asked for: the weightiest of each side, by falling share. */
  contexts?: SharedContext[];
}
