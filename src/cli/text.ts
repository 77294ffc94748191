import { formatCount } from '../base/figures.ts';
import * as library from '../library.ts';
import * as schemas from '../options/index.ts';
import { type CorpusSummary, describeDropped, describeSkipped } from '../sources/summary.ts';
import { command } from './command.ts';
import { formatTable } from './print.ts';
import { controlled, reporting, streaming } from './runs.ts';

/** What each input gave, and what was skipped and why. */
export function describeSummary(summary: CorpusSummary): string {
  const { inputs, documents, tokens, language, droppedTemplates } = summary;
  const lines = inputs.length > 1 ? [...inputs, { input: 'total', documents, tokens, skipped: {} }] : inputs;
  const rows = lines.map((line) => [
    line.input,
    formatCount(line.documents),
    formatCount(line.tokens),
    describeSkipped(line.skipped),
  ]);
  const heading = ['input', 'documents', 'tokens', rows.some((row) => row[3]) ? 'skipped' : ''];
  const holes = droppedTemplates
    ? `\ntemplates dropped inside sentences: ${describeDropped(droppedTemplates)}`
    : '';
  return `${formatTable([heading, ...rows], [1, 2])}${holes}\nlanguage: ${language}`;
}

export const download = command({
  name: 'download',
  summary: "fetch a Wikimedia wiki's newest complete dump, resuming an earlier attempt",
  options: schemas.download,
  arguments: ['wiki'],
  examples: [
    'download ptwiki -o dumps/ptwiki --contact you@example.org',
    'download plwiki -o dumps/plwiki --mirror https://mirror.example.org/wikimedia',
  ],
  run: reporting(controlled(library.download), ({ files }) => files.map((file) => file.path).join('\n')),
});

export const extract = command({
  name: 'extract',
  summary: 'write the clean text of dumps and other corpora',
  options: schemas.extract,
  arguments: ['inputs'],
  defaults: { output: '-' },
  examples: [
    'extract ptwiki-latest-pages-articles.xml.bz2 --limit 3',
    'extract ptwiki/ --to jsonl -o articles.jsonl',
    'extract ptwiki/ plnbr/ --encoding plnbr/=latin1 --tokens -o tokens.txt',
  ],
  run: streaming(library.extract, describeSummary),
});
