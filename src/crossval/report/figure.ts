import { percent } from '../../scoring/figures.ts';
import { html, type Markup } from '../../scoring/markup.ts';
import { STRATEGIES } from '../../taggers/methods/names.ts';
import type { CombinationScore, CrossvalScores } from '../result.ts';
import { labelOf, STRATEGY_NAMES } from './tables.ts';

const WIDTH = 960;
const MARGIN = { left: 100, right: 24, top: 60 };
const ROW_HEIGHT = 22;
const LEGEND_STEP = 160;
const MAX_TICKS = 10;
const TICK_STEPS = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1];

const STRATEGY_SHAPES = {
  simple: 'M-5-5h10v10h-10z',
  weighted: 'M0-5l5 9h-10z',
  stacked: 'M0-6l6 6l-6 6l-6-6z',
};

/** Each has a shape of its own, so that the figure reads without colour. */
const SERIES: { key: string; name: string; shape: string; of(combination: CombinationScore): number }[] = [
  { key: 'random', name: 'Random', shape: 'M-4-4l8 8m0-8l-8 8', of: ({ random }) => random },
  ...STRATEGIES.map((key) => ({
    key,
    name: STRATEGY_NAMES[key],
    shape: STRATEGY_SHAPES[key],
    of: (combination: CombinationScore) => combination[key].accuracy,
  })),
  { key: 'oracle', name: 'At best', shape: 'M-5 0h10M0-5v10', of: ({ oracle }) => oracle },
];

const mark = ({ key, shape }: (typeof SERIES)[number], x: number, y: number, title: string): Markup =>
  html`<path class="${key}" d="${shape}" transform="translate(${x} ${y})"><title>${title}</title></path>`;

function ticksAround(shares: number[]): number[] {
  const [low, high] = [Math.min(...shares), Math.max(...shares)];
  const step = TICK_STEPS.find((size) => (high - low) / size <= MAX_TICKS) as number;
  const last = Math.max(1, Math.ceil(high / step));
  const count = Math.max(1, last - Math.floor(low / step));
  return Array.from({ length: count + 1 }, (_, index) => (last - count + index) * step);
}

/** A row for each combination, from its random selection to its oracle, against the best single method. */
export function combinationFigure(scores: CrossvalScores): Markup {
  const { combinations, systems } = scores;
  const best = systems.reduce((a, b) => (b.accuracy > a.accuracy ? b : a));
  const ticks = ticksAround(combinations.flatMap((combination) => SERIES.map(({ of }) => of(combination))));
  const scale = (WIDTH - MARGIN.left - MARGIN.right) / (ticks[ticks.length - 1] - ticks[0]);
  const xOf = (share: number): number => Math.round(10 * (MARGIN.left + (share - ticks[0]) * scale)) / 10;
  const bottom = MARGIN.top + ROW_HEIGHT * combinations.length;
  const upright = (kind: string, share: number, y: number, text: string): Markup =>
    html`<path class="${kind}" d="M${xOf(share)} ${MARGIN.top}V${bottom}"/><text x="${xOf(share)}" y="${y}" text-anchor="middle">${text}</text>\n`;
  const legend = SERIES.map((series, index) => {
    const x = MARGIN.left + LEGEND_STEP * index;
    return html`${mark(series, x, 14, series.name)}<text x="${x + 12}" y="18">${series.name}</text>\n`;
  });
  const rows = combinations.map((combination, index) => {
    const [label, y] = [labelOf(combination, scores), MARGIN.top + ROW_HEIGHT * (index + 0.5)];
    const marks = SERIES.map((series) => {
      const share = series.of(combination);
      return mark(series, xOf(share), y, `${label}, ${series.name}: ${percent(share)}%`);
    });
    return html`<text x="0" y="${y + 4}">${label}</text><path class="grid" d="M${xOf(combination.random)} ${y}H${xOf(combination.oracle)}"/>${marks}\n`;
  });
  return html`<div class="scroll" tabindex="0"><svg viewBox="0 0 ${WIDTH} ${bottom + 26}" role="img" aria-label="The accuracy of each combination, as in Table 3">
${legend}${ticks.map((tick) => upright('grid', tick, bottom + 18, `${Number(percent(tick))}%`))}
${upright('best', best.accuracy, MARGIN.top - 8, `${best.name} alone`)}${rows}</svg></div>`;
}
