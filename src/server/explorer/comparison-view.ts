import type { ApiAnswer } from '../../http/contract.ts';
import type { Neighbor } from '../../vectors/table.ts';
import { type Child, html, sign, svg } from './dom.ts';
import { fullCount, percent } from './figures.ts';
import { mapCard } from './map.ts';
import { neighborTable, unseenLegend } from './neighbor-table.ts';
import { factsOf, type Neighborhood, neighborhoodIn } from './neighborhood.ts';
import { hasEach, spaceNamed, titleOf } from './spaces.ts';
import { chips, headline, type Link, type Scene, type View } from './view.ts';

/** A word that left the list is looked for among so many neighbours: the most that the server gives. */
const DEEPEST = 1000;
const FURTHEST = 3;

/** A word's rank in the second space: infinite past the deepest, and undefined where that space lacks it. */
type LaterRank = number | undefined;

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

const rankText = (rank: number): string => (rank > DEEPEST ? `${fullCount(DEEPEST)}+` : fullCount(rank));

function leavingMark(rank: LaterRank, k: number): Child {
  if (rank === undefined) return sign('absent', 'not in the other space', 'stayed');
  return (
    rank > k && sign(`to ${rankText(rank)}`, `left the list, down to rank ${rankText(rank)}`, 'left-list')
  );
}

async function laterRanks(
  scene: Scene,
  listed: Neighbor[],
  deep: ApiAnswer<'compare'>,
): Promise<LaterRank[]> {
  const words = listed.map(({ word }) => word);
  return (await hasEach(scene, scene.state.compare, words)).map((isThere, index) =>
    isThere ? deep.formerRanks.indexOf(index + 1) + 1 || Number.POSITIVE_INFINITY : undefined,
  );
}

function furthestFalls(listed: Neighbor[], ranks: LaterRank[]): HTMLElement | false {
  const falls = listed
    .map(({ word }, index) => ({ word, from: index + 1, to: ranks[index] ?? 0 }))
    .filter(({ from, to }) => to > from)
    .sort((a, b) => b.to - b.from - (a.to - a.from) || a.from - b.from)
    .slice(0, FURTHEST)
    .map(({ word, from, to }) => `${word} (${from} to ${rankText(to)})`);
  return falls.length > 0 && html('p', { class: 'falls' }, `Fell furthest in rank: ${falls.join(', ')}.`);
}

function legend(): HTMLElement {
  const entries = [
    ['rose', '▲ 2', 'two places up'],
    ['fell', '▼ 2', 'two places down'],
    ['arrived', 'new', 'joined the list'],
    ['left-list', 'to 40', 'left the list, and is now 40th'],
  ].map(([style, mark, meaning]) => html('li', {}, html('span', { class: style }, mark), ` ${meaning}`));
  return html('ul', { class: 'legend', 'aria-label': 'What the marks mean' }, ...entries);
}

/** The ways out of a comparison. Only one space at a time can say why its words are near. */
function waysOn({ served, state, link }: Scene): Link[] {
  const explaining = [state.space, state.compare].filter((name) => spaceNamed(served, name).explains);
  return [
    { label: 'Words that moved most', href: link({ q: '' }) },
    ...explaining.map((space) => ({
      label: `Why they are near in ${space}`,
      href: link({ space, compare: '' }),
    })),
  ];
}

export async function comparisonView(scene: Scene): Promise<View> {
  const { q, k, space, compare } = scene.state;
  const compareAmong = (k: number) =>
    scene.client.compare({ word: q, k, before: space, after: compare }, scene);
  const { before, after, overlap, formerRanks } = await compareAmong(k);
  const [earlier, later, ranks] = await Promise.all([
    neighborhoodIn(space, scene),
    neighborhoodIn(compare, scene),
    compareAmong(DEEPEST).then((deep) => laterRanks(scene, before, deep)),
  ]);
  const side = (name: string, neighbors: Neighbor[], { entries }: Neighborhood, changes: Child[]) =>
    html(
      'div',
      {},
      html('h2', {}, titleOf(scene.served, name)),
      neighborTable(scene, { label: `Nearest words in ${name}`, neighbors, entries, changes }),
    );
  const pair = html(
    'div',
    { class: 'pair' },
    side(
      space,
      before,
      earlier,
      ranks.map((rank) => leavingMark(rank, k)),
    ),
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
      chips(waysOn(scene)),
      html(
        'section',
        { class: 'card' },
        furthestFalls(before, ranks),
        pair,
        legend(),
        unseenLegend([...before, ...after]),
      ),
      html(
        'div',
        { class: 'cards' },
        mapCard(scene, `Map in ${space}`, earlier.mapped),
        mapCard(scene, `Map in ${compare}`, later.mapped),
      ),
    ],
  };
}
