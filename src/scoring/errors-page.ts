import { counted, formatCount } from '../base/figures.ts';
import { detailOf, type ErrorGroup, titleOf } from './errors.ts';
import { percent } from './figures.ts';
import { html, type Markup, page } from './markup.ts';

const STYLE = html`
summary { padding: 0.3rem 0; cursor: pointer; }
summary b { display: inline-block; min-width: 3em; margin-right: 0.75rem; text-align: right; }
details { border-bottom: 1px solid var(--line); }
table { width: 100%; margin-bottom: 0.75rem; }
td { padding: 0.1rem 0; white-space: pre; }
.before { text-align: right; }
.note { padding: 0.1rem 0.5rem; color: var(--faint); }
mark { color: inherit; background: light-dark(#ffe9a8, #5c4a12); }
`;

/** The others open on a click, and when the browser's search finds a word in them. */
const OPEN_GROUPS = 1;

function groupElement(group: ErrorGroup, rank: number): Markup {
  const rows = group.cases.map((found) => {
    const { line = '', before, text, after, confidence } = found;
    const sure = confidence === undefined ? '' : `${Math.floor(100 * confidence)}%`;
    return html`<tr><td class="note">${line}</td><td class="before">${before}</td><td><mark>${text}</mark>${after}</td><td class="note">${sure}</td><td class="note">${detailOf(group, found)}</td></tr>\n`;
  });
  return html`<details${rank < OPEN_GROUPS ? ' open' : ''}><summary><b>${formatCount(group.count)}</b>${titleOf(group)}</summary>
<div class="scroll"><table>${rows}</table></div></details>\n`;
}

interface System {
  name: string;
  accuracy: number;
  entities?: { f1: number };
  errors?: ErrorGroup[];
}

function systemElement({ name, accuracy, entities, errors = [] }: System): Markup {
  const figure = entities ? `Entity F1 ${percent(entities.f1)}` : `Accuracy ${percent(accuracy)}%`;
  const more = entities ? '' : ", and a model's confidence in a wrong tag";
  const total = errors.reduce((sum, { count }) => sum + count, 0);
  return html`<section><h2>${name}</h2>
<p>${figure}; ${counted(total, 'error')}. Each has its sentence's line in the gold${more}.</p>
${errors.map(groupElement)}</section>\n`;
}

export const renderErrors = (gold: string, systems: System[]): string =>
  page(`Errors against ${gold}`, STYLE, html`<h1>Errors against ${gold}</h1>\n${systems.map(systemElement)}`);
