import type { Entry, Neighbor } from '../../vectors/table.ts';
import { type Child, html, sign } from './dom.ts';
import { fullCount, percent } from './figures.ts';
import { note, type Scene } from './view.ts';

const UNSEEN_MARK = '∗';

export const unseenLegend = (neighbors: Neighbor[]): HTMLElement | false =>
  neighbors.some(({ unseen }) => unseen) &&
  note(html('span', { class: 'unseen' }, UNSEEN_MARK), " The tagger's training never saw this word.");

export interface NeighborTableOptions {
  label: string;
  neighbors: Neighbor[];
  entries: Map<string, Entry>;
  /** A mark for each row, saying how its rank changed. */
  changes?: Child[];
}

function similarityCell(similarity: number): HTMLElement {
  const bar = html('span', { class: 'bar' });
  bar.style.setProperty('--share', percent(Math.max(0, similarity)));
  return html(
    'td',
    { class: 'closeness' },
    html('span', { class: 'similarity' }, bar, similarity.toFixed(2)),
  );
}

export function neighborTable({ link }: Scene, { label, neighbors, entries, changes }: NeighborTableOptions) {
  const frequencies = neighbors.map(({ word }) => entries.get(word)?.frequency);
  const hasFrequencies = frequencies.some((frequency) => frequency !== undefined);
  const heading = (style: string, content: Child): HTMLElement =>
    html('th', { scope: 'col', class: style }, content);
  const head = html(
    'tr',
    {},
    heading('rank', sign('#', 'Rank', '')),
    heading('word', 'Word'),
    changes && heading('change', 'Change'),
    heading('closeness', 'Similarity'),
    hasFrequencies && heading('frequency', 'Count'),
  );
  const rows = neighbors.map(({ word, similarity, unseen }, index) => {
    const mark = unseen && sign(UNSEEN_MARK, ', not seen in training', 'unseen');
    return html(
      'tr',
      { 'data-word': word },
      html('td', { class: 'rank' }, String(index + 1)),
      html(
        'th',
        { scope: 'row', class: 'word' },
        html('a', { href: link({ q: word }) }, html('bdi', {}, word), mark),
      ),
      changes && html('td', { class: 'change' }, changes[index]),
      similarityCell(similarity),
      hasFrequencies && html('td', { class: 'frequency' }, fullCount(frequencies[index] ?? 0)),
    );
  });
  const table = html('table', { 'aria-label': label }, html('thead', {}, head), html('tbody', {}, ...rows));
  return html('div', { class: 'ranking' }, table);
}
