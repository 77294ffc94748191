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

/** Scores and counts are given in full. Times and sizes vary too much from run to run for more than three digits. */
const isExact = (unit) => ['', '%', 'files', 'words'].includes(unit);

export function figure(value, unit = '') {
  if (!Number.isFinite(value)) return '';
  const isWhole = isExact(unit) && Math.abs(value) >= 1000;
  const digits = isWhole ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: isExact(unit) ? 4 : 3 };
  return `${value.toLocaleString('en', digits)}${/^(%|\/|$)/.test(unit) ? '' : ' '}${unit}`;
}

export const times = (ratio, decimals = ratio < 3 ? 2 : 1) =>
  Number.isFinite(ratio) ? `${ratio.toFixed(decimals)}x` : '';

/** The usual table, of `row`s. A benchmark may export a `layout` of its own. */
export const COMPARISON = {
  texts: ['Measure', 'Peer'],
  figures: ['halvec', "Peer's", 'Ratio'],
  cellsOf: ({ measure, peer, ours, theirs, unit, ratio }) => [
    measure,
    peer,
    figure(ours, unit),
    figure(theirs, unit),
    isExact(unit) ? times(ratio, 3) : times(ratio),
  ],
};

export const heading = ({ texts, figures }) => [
  line([...texts, ...figures]),
  line([...texts.map(() => '---'), ...figures.map(() => '--:')]),
];
