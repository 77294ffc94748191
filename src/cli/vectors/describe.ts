import type { Neighborhood } from '../../api/lookups.ts';
import type { Marks, Neighbor } from '../../vectors/table.ts';
import { formatTable } from '../print.ts';

/** A word from a file must not be able to command the terminal. */
export const printable = (word: string): string => word.replace(/\p{Cc}/gu, '\ufffd');

/** Names the inferred words, unless there is only the query itself. */
export function inferredNote({ word, inferred }: Marks & { word?: string }): string {
  if (!inferred) return '';
  return inferred[0] === word ? '(inferred)' : `(inferred: ${inferred.map(printable).join(', ')})`;
}

export const marked = (entry: Marks & { word: string }): string =>
  [printable(entry.word), entry.unseen ? '(unseen)' : inferredNote(entry)].filter(Boolean).join(' ');

export const neighborCells = (neighbor?: Neighbor): string[] =>
  neighbor ? [marked(neighbor), neighbor.similarity.toFixed(3)] : ['', ''];

export const percent = (share: number | null): string =>
  share === null ? 'none' : `${(100 * share).toFixed(1)}%`;

export function describeNeighborhood(neighborhood: Neighborhood): string {
  const rows = neighborhood.neighbors.map((neighbor) => ['', ...neighborCells(neighbor)]);
  return `${marked(neighborhood)}\n${formatTable(rows, [2])}`;
}
