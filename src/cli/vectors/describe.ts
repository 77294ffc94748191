import type { Neighborhood } from '../../api/lookups.ts';
import type { Neighbor } from '../../vectors/table.ts';
import { formatTable } from '../print.ts';

/** A word from a file must not be able to command the terminal. */
export const printable = (word: string): string => word.replace(/\p{Cc}/gu, '\ufffd');

export const marked = ({ word, unseen }: { word: string; unseen?: true }): string =>
  `${printable(word)}${unseen ? ' (unseen)' : ''}`;

export const neighborCells = (neighbor?: Neighbor): string[] =>
  neighbor ? [marked(neighbor), neighbor.similarity.toFixed(3)] : ['', ''];

export const percent = (share: number | null): string =>
  share === null ? 'none' : `${(100 * share).toFixed(1)}%`;

export function describeNeighborhood(neighborhood: Neighborhood): string {
  const rows = neighborhood.neighbors.map((neighbor) => ['', ...neighborCells(neighbor)]);
  return `${marked(neighborhood)}\n${formatTable(rows, [2])}`;
}
