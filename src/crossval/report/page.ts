import { describeTagset } from '../../annotated/tagset/names.ts';
import { formatCount } from '../../base/figures.ts';
import { percent, pValue } from '../../scoring/figures.ts';
import { type Content, html, type Markup, page } from '../../scoring/markup.ts';
import type { CrossvalResult } from '../result.ts';
import { combinationFigure } from './figure.ts';
import { combinationTable, methodTable, pairTable } from './tables.ts';

const STYLE = html`
dl { display: grid; grid-template-columns: max-content 1fr; gap: 0.1rem 1.5rem; }
dt { color: var(--faint); }
dd { margin: 0; overflow-wrap: anywhere; }
th, td { padding: 0.2rem 0.4rem; text-align: right; }
tr:first-child > :first-child, th[scope=row] { text-align: left; }
th[scope=row] { font-weight: normal; }
th[scope=colgroup] { text-align: center; border-bottom: 1px solid var(--line); }
thead { border-bottom: 1px solid; }
tbody tr { border-bottom: 1px solid var(--line); }
svg { min-width: 44rem; max-width: 60rem; font-size: 13px; fill: currentColor; }
.grid { stroke: var(--line); }
.best { stroke: currentColor; stroke-dasharray: 4 3; }
.random, .oracle { stroke: var(--faint); stroke-width: 2; }
.simple { fill: none; stroke: #d98a00; stroke-width: 1.5; }
.weighted { fill: light-dark(#0072b2, #56b4e9); }
.stacked { fill: #009e73; }
`;

function setting(result: CrossvalResult): Markup {
  const { tokens, lexicon, vectors, preset } = result;
  const share = (part: number): string => `${formatCount(part)} tokens, ${percent(part / tokens)}%`;
  const test = result.plainText
    ? 'plain text, with the gold sentence breaks; a token that is cut differently is wrong'
    : "the gold's own tokens";
  const facts = {
    Corpus: `${result.inputs.join(', ')}: ${formatCount(result.sentences)} sentences, ${formatCount(tokens)} tokens`,
    Language: `${result.language}; tagset: ${describeTagset(result.tagset)}`,
    Folds: `${result.folds}, shared by all methods, with repeated sentences in one; seed ${result.seed}`,
    'Tested on': test,
    Dictionary: lexicon ?? "each fold's training part",
    Vectors: vectors,
    Preset: preset,
    'Outside the dictionary': `${share(result.unlistedTokens)}: the dictionary lacks the gold reading`,
    Unknown: `${share(result.unknownTokens)}: the form is not in the training part`,
  };
  const items = Object.entries(facts).map(([name, fact]) =>
    fact ? html`<dt>${name}</dt><dd>${fact}</dd>\n` : '',
  );
  return html`<dl>${items}</dl>`;
}

const section = (title: string, note: string, content: Markup): Markup =>
  html`<section><h2>${title}</h2><p>${note}</p>\n${content}</section>\n`;

const ensembleSections = (result: CrossvalResult): Content => [
  section(
    'Table 2. Complementarity',
    "The percentage of the row's errors that the column has right.",
    pairTable(result, result.comparison.complementarity, percent),
  ),
  section(
    'Table 3. Combinations',
    `Methods are numbered as in Table 1. A fold's weights and selector are fitted on the other folds. Random takes each tag from any member, and “at best” from one that has it right (the paper's oracle). p tests the difference from the combination's best member.`,
    combinationTable(result),
  ),
  section('Figure 1. Combinations', 'The accuracies of Table 3.', combinationFigure(result)),
  section(
    'Table 4. Significance',
    'The p-value of the difference between two methods, by a two-sided permutation test paired by sentence.',
    pairTable(result, result.comparison.significance, pValue),
  ),
];

export const renderReport = (result: CrossvalResult): string =>
  page(
    `Cross-validation of ${result.inputs.join(', ')}`,
    STYLE,
    html`<h1>Cross-validation of taggers</h1>
${setting(result)}
${section(
  'Table 1. The methods alone',
  'The percentage of gold tokens that are right, over all folds; ± is the standard deviation between folds. Training is the wall time of one fold on one thread.',
  methodTable(result),
)}${result.combinations.length > 0 ? ensembleSections(result) : ''}`,
  );
