// Rows as Markdown, and the tables of docs/benchmarks.md. Each stands between `<!-- NAME -->` and `<!-- /NAME -->`.
import { readFileSync, writeFileSync } from 'node:fs';

const PAGE = new URL('../../docs/benchmarks.md', import.meta.url);
const TABLES = /<!-- ([\w-]+) -->\n[\s\S]*?<!-- \/\1 -->/g;

export const namesOnPage = () => [...readFileSync(PAGE, 'utf8').matchAll(TABLES)].map(([, name]) => name);

export function saveTable(name, text) {
  const page = readFileSync(PAGE, 'utf8').replace(TABLES, (table, found) =>
    found === name ? `<!-- ${name} -->\n${text}\n<!-- /${name} -->` : table,
  );
  writeFileSync(PAGE, page);
}

export const line = (cells) => `| ${cells.join(' | ')} |`;

export function figure(value, unit = '') {
  if (!Number.isFinite(value)) return '';
  const digits = Math.abs(value) < 1000 ? { maximumSignificantDigits: 4 } : { maximumFractionDigits: 0 };
  return `${value.toLocaleString('en', digits)}${/^(%|\/|$)/.test(unit) ? '' : ' '}${unit}`;
}

export const times = (ratio) => (Number.isFinite(ratio) ? `${ratio.toFixed(ratio < 2 ? 3 : 1)}x` : '');

/** The usual table, of `row`s. A benchmark may export a `layout` of its own. */
export const COMPARISON = {
  texts: ['Measure', 'Peer'],
  figures: ['halvec', "Peer's", 'Ratio'],
  cellsOf: ({ measure, peer, ours, theirs, unit, ratio }) => [
    measure,
    peer,
    figure(ours, unit),
    figure(theirs, unit),
    times(ratio),
  ],
};

export const heading = ({ texts, figures }) => [
  line([...texts, ...figures]),
  line([...texts.map(() => '---'), ...figures.map(() => '--:')]),
];
