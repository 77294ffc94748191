import { sumOf } from '../../base/arrays.ts';
import { percent, pValue } from '../../scoring/figures.ts';
import { type Content, html, type Markup } from '../../scoring/markup.ts';
import { STRATEGIES } from '../../taggers/methods/names.ts';
import type { CombinationScore, CrossvalScores } from '../result.ts';

export const STRATEGY_NAMES = { simple: 'Simple voting', weighted: 'Weighted voting', stacked: 'Stacked' };

/** Such as `1+2+4`. */
export const labelOf = ({ members }: CombinationScore, { systems }: CrossvalScores): string =>
  members.map((member) => systems.findIndex(({ name }) => name === member) + 1).join('+');

const headings = (names: Content[]): Markup[] => names.map((name) => html`<th scope="col">${name}</th>`);

const row = (name: string, cells: Content[]): Markup =>
  html`<tr><th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>\n`;

const table = (head: Markup, rows: Markup[]): Markup =>
  html`<div class="scroll" tabindex="0"><table><thead>${head}</thead><tbody>\n${rows}</tbody></table></div>`;

const ACC_LOWER = html`Acc<sub>lower</sub>`;

function deviationOf(values: number[]): number {
  const mean = sumOf(values, (value) => value) / values.length;
  return Math.sqrt(sumOf(values, (value) => (value - mean) ** 2) / (values.length - 1));
}

const shareCell = (share: number, best: number): Content =>
  share === best ? html`<strong>${percent(share)}</strong>` : percent(share);

export function methodTable({ systems }: CrossvalScores): Markup {
  const best = Math.max(...systems.map(({ accuracy }) => accuracy));
  const names = ['Method', ACC_LOWER, '±', 'In dictionary', 'Outside it', 'Known', 'Unknown', 'Training, s'];
  const rows = systems.map(
    ({ name, accuracy, folds, listed, unlisted, known, unknown, trainingSeconds }, index) =>
      row(`${index + 1} ${name}`, [
        shareCell(accuracy, best),
        ...[deviationOf(folds), listed, unlisted, known, unknown].map(percent),
        trainingSeconds.toFixed(1),
      ]),
  );
  return table(html`<tr>${headings(names)}</tr>`, rows);
}

export function pairTable<Cell>(
  { systems }: CrossvalScores,
  cells: Cell[][],
  format: (cell: Cell) => string,
) {
  const names = systems.map(({ name }) => name);
  const rows = cells.map((own, index) =>
    row(
      names[index],
      own.map((cell, column) => (column === index ? '' : format(cell))),
    ),
  );
  return table(html`<tr>${headings(['Method', ...names])}</tr>`, rows);
}

export function combinationTable(scores: CrossvalScores): Markup {
  const { combinations } = scores;
  const best = Math.max(...combinations.flatMap((all) => STRATEGIES.map((name) => all[name].accuracy)));
  const tall = (name: string): Markup => html`<th scope="col" rowspan="2">${name}</th>`;
  const groups = STRATEGIES.map(
    (name) => html`<th scope="colgroup" colspan="4">${STRATEGY_NAMES[name]}</th>`,
  );
  const head = html`<tr>${tall('Methods')}${tall('Random')}${groups}${tall('At best')}</tr>
<tr>${STRATEGIES.map(() => headings([ACC_LOWER, 'In dictionary', 'Outside it', 'p']))}</tr>`;
  const rows = combinations.map((combination) =>
    row(labelOf(combination, scores), [
      percent(combination.random),
      ...STRATEGIES.flatMap((name) => {
        const { accuracy, listed, unlisted, pAgainstBest } = combination[name];
        return [shareCell(accuracy, best), percent(listed), percent(unlisted), pValue(pAgainstBest)];
      }),
      percent(combination.oracle),
    ]),
  );
  return table(head, rows);
}
