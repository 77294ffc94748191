import type { Entry, Neighbor } from '../../vectors/table.ts';
import { contextsCard } from './contexts-card.ts';
import { html, sign, svg } from './dom.ts';
import { fullCount, percent } from './figures.ts';
import { type MappedWord, mapCard } from './map.ts';
import { neighborTable, UNSEEN_MARK } from './neighbor-table.ts';
import { COUNTS } from './state.ts';
import { card, headline, note, type Scene, type View } from './view.ts';

interface Neighborhood {
  /** Absent for an expression. */
  origin?: Entry;
  inferred?: string[];
  listed: Neighbor[];
  entries: Map<string, Entry>;
  mapped: MappedWord[];
}

async function neighborhoodIn(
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

function factsOf(...origins: (Entry | undefined)[]): (string | false)[] {
  const frequency = origins.find((origin) => origin?.frequency !== undefined)?.frequency;
  return [
    frequency !== undefined && `${fullCount(frequency)} ${frequency === 1 ? 'occurrence' : 'occurrences'}`,
    origins.some((origin) => origin?.unseen) && 'not seen in training',
  ];
}

const unseenLegend = (neighbors: Neighbor[]): HTMLElement | false =>
  neighbors.some(({ unseen }) => unseen) &&
  note(html('span', { class: 'unseen' }, UNSEEN_MARK), " The tagger's training never saw this word.");

export async function neighborsView(scene: Scene): Promise<View> {
  const { q, space } = scene.state;
  const { origin, inferred, listed, entries, mapped } = await neighborhoodIn(space, scene);
  const hasCounts = !inferred && scene.served.spaces.some(({ name, explains }) => name === space && explains);
  const table = neighborTable(scene, { label: 'Nearest words', neighbors: listed, entries });
  return {
    summary: `${listed.length} words nearest to ${q}.`,
    parts: [
      headline(
        origin?.word ?? q,
        ...factsOf(origin),
        inferred && `inferred from the spelling of ${inferred.join(', ')}`,
      ),
      html(
        'div',
        { class: 'cards' },
        card('Nearest words', table, unseenLegend(listed)),
        mapCard(scene, 'Map', mapped),
      ),
      hasCounts && origin && contextsCard(scene, origin.word),
    ],
  };
}

const directionOf = (from: number, to: number): string =>
  from > to ? 'rose' : from < to ? 'fell' : 'stayed';

function changeMark(from: number | null, to: number): HTMLElement {
  if (from === null) return html('span', { class: 'arrived' }, 'new');
  if (from === to) return sign('=', 'same rank', 'stayed');
  const [arrow, way] = from > to ? ['▲', 'up'] : ['▼', 'down'];
  return sign(`${arrow} ${Math.abs(from - to)}`, `${way} from rank ${from}`, directionOf(from, to));
}

/** Lines that join each word's row in one table to its row in the other. A row is one unit high. */
function threads(after: Neighbor[], formerRanks: (number | null)[], rows: number): SVGElement {
  const paths = formerRanks.map((from, index) => {
    if (from === null) return undefined;
    const [left, right] = [from - 0.5, index + 0.5];
    const d = `M0 ${left}C.5 ${left} .5 ${right} 1 ${right}`;
    return svg('path', { d, class: directionOf(from, index + 1), 'data-word': after[index].word });
  });
  const shape = { viewBox: `0 0 1 ${rows}`, preserveAspectRatio: 'none' };
  const drawing = svg('svg', { ...shape, class: 'threads', 'aria-hidden': 'true' }, ...paths);
  drawing.style.setProperty('--rows', String(rows));
  return drawing;
}

export async function comparisonView(scene: Scene): Promise<View> {
  const { q, k, space, compare } = scene.state;
  const request = { word: q, k, before: space, after: compare };
  const { before, after, overlap, formerRanks } = await scene.client.compare(request, scene);
  const [earlier, later] = await Promise.all([neighborhoodIn(space, scene), neighborhoodIn(compare, scene)]);
  const side = (name: string, neighbors: Neighbor[], { entries }: Neighborhood, changes?: HTMLElement[]) =>
    html(
      'div',
      {},
      html('h2', {}, name),
      neighborTable(scene, { label: `Nearest words in ${name}`, neighbors, entries, changes }),
    );
  const pair = html(
    'div',
    { class: 'pair' },
    side(space, before, earlier),
    threads(after, formerRanks, Math.max(before.length, after.length)),
    side(
      compare,
      after,
      later,
      formerRanks.map((from, index) => changeMark(from, index + 1)),
    ),
  );
  const shared = `${percent(overlap)} of neighbours in common`;
  return {
    summary: `${q}: ${shared}.`,
    parts: [
      headline(earlier.origin?.word ?? q, ...factsOf(earlier.origin, later.origin), shared),
      html('section', { class: 'card' }, pair, unseenLegend([...before, ...after])),
      html(
        'div',
        { class: 'cards' },
        mapCard(scene, `Map in ${space}`, earlier.mapped),
        mapCard(scene, `Map in ${compare}`, later.mapped),
      ),
    ],
  };
}
