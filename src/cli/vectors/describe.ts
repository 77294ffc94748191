import type { Neighborhood } from '../../api/lookups.ts';
import { counted, formatCount, formatPercent } from '../../base/figures.ts';
import type { SharedContext } from '../../vectors/shared-context.ts';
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

/** A line for each side: a context, its share, and its counts with the query and with the neighbour. */
function contextLines(contexts: SharedContext[] = []): string[] {
  const cell = ({ word, share, counts }: SharedContext): string =>
    `${printable(word)} ${formatPercent(share, 2)} (${counts.join('/')})`;
  return ['left', 'right'].flatMap((side) => {
    const cells = contexts.filter((context) => context.side === side).map(cell);
    return cells.length > 0 ? `    ${side.padEnd(5)}  ${cells.join('  ')}` : [];
  });
}

export function describeNeighborhood(neighborhood: Neighborhood): string {
  const { neighbors, rare = [] } = neighborhood;
  const times = ({ frequency }: Neighbor): string =>
    frequency === undefined ? '' : `${formatCount(frequency)}×`;
  const rows = neighbors.map((neighbor) => ['', ...neighborCells(neighbor), times(neighbor)]);
  const lines = formatTable(rows, [2, 3]).split('\n');
  const seen = rare.map(
    ({ word, frequency }) => `${printable(word)} was seen only ${counted(frequency, 'time')}`,
  );
  return [
    marked(neighborhood) + (rare.length > 0 ? ` (unsure: ${seen.join(', ')})` : ''),
    ...lines.flatMap((line, rank) => [line, ...contextLines(neighbors[rank]?.contexts)]),
  ].join('\n');
}
