import type { CorpusSize } from '../../api/corpus.ts';
import { UsageError } from '../../base/errors.ts';
import { counted } from '../../base/figures.ts';
import * as library from '../../library.ts';
import * as schemas from '../../options/index.ts';
import { describeSkipped } from '../../sources/summary.ts';
import { command } from '../command.ts';
import { write } from '../print.ts';
import { controlled, streaming } from '../runs.ts';
import { keepHeapSmall } from '../small-heap.ts';

const describeSize = ({ tokens, sentences }: CorpusSize): string =>
  `${counted(tokens, 'token')} in ${counted(sentences, 'sentence')}`;

export const tag = command({
  name: 'tag',
  summary: 'tag raw or tokenised text, records, or a corpus anew',
  options: schemas.tag,
  arguments: ['model', 'inputs'],
  defaults: { inputs: ['-'], output: '-' },
  examples: [
    'tag pt.model news.txt',
    'tag pt.model news.txt -o news.conllu',
    'tag pt.model reviews.csv --text-field review -o tagged.jsonl',
    'tag pt.model --tokenized --to jsonl < sentences.txt',
  ],
  async run(options, { json }) {
    if (json && options.to) throw new UsageError('--json is --to json. Give only one of them.');
    const isToFile = options.output !== '-';
    // A bar would garble output on the terminal, and a filter in a pipe needs none.
    const showsProgress = isToFile || (!process.stdout.isTTY && String(options.inputs) !== '-');
    const given = { ...options, output: isToFile ? options.output : write, to: json ? 'json' : options.to };
    if (options.threads === 1) {
      // First, since Node's own modules load more slowly once a flag has changed.
      await import('../../api/tag.ts');
      await keepHeapSmall();
    }
    const summary = await (showsProgress ? controlled(library.tag) : library.tag)(given);
    console.error(`${describeSize(summary)}; language: ${summary.language}`);
    if (summary.skipped) console.error(`skipped ${describeSkipped(summary.skipped)}`);
  },
});

export const vote = command({
  name: 'vote',
  summary: "combine any taggers' outputs for one text by voting",
  options: schemas.vote,
  arguments: ['inputs'],
  defaults: { output: '-' },
  examples: [
    'vote krnnt.plain morphodita.xml wcrft2.xml -o voted.plain',
    'vote a.conllu b.conllu c.conllu --weights 97.1,96.4,95.8 > voted.conllu',
  ],
  run: streaming(library.vote, (summary) => `${describeSize(summary)}, by ${summary.strategy} vote`),
});
