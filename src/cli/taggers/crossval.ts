import { join } from 'node:path';
import { formatCount } from '../../base/figures.ts';
import type { CrossvalResult } from '../../crossval/result.ts';
import * as library from '../../library.ts';
import * as schemas from '../../options/index.ts';
import { percent, pValue } from '../../scoring/figures.ts';
import { STRATEGIES } from '../../taggers/methods/names.ts';
import { command } from '../command.ts';
import { numberTable, printResult } from '../print.ts';
import { controlled } from '../runs.ts';
import { describePairs, headingOf } from './score.ts';

function describe({ systems, comparison, combinations, ...run }: CrossvalResult): string {
  const test = run.plainText ? 'from plain text' : 'on gold tokens';
  const parts = ['accuracy', 'known', 'unknown', 'listed', 'unlisted'] as const;
  const names = systems.map(({ name }) => name);
  const alone = [
    `${formatCount(run.tokens)} tokens in ${run.folds} folds, ${test}; language: ${run.language}`,
    numberTable([
      ['method', ...parts.map(headingOf), 'training, s'],
      ...systems.map((system, index) => [
        `${index + 1} ${system.name}`,
        ...parts.map((part) => percent(system[part])),
        system.trainingSeconds.toFixed(1),
      ]),
    ]),
  ];
  if (combinations.length === 0) return alone.join('\n\n');
  const together = numberTable([
    ['methods', 'random', ...STRATEGIES.flatMap((name) => [name, 'p']), 'at best'],
    ...combinations.map((combination) => [
      combination.members.map((member) => names.indexOf(member) + 1).join('+'),
      percent(combination.random),
      ...STRATEGIES.flatMap((name) => [
        percent(combination[name].accuracy),
        pValue(combination[name].pAgainstBest),
      ]),
      percent(combination.oracle),
    ]),
  ]);
  const heading =
    'Combinations: p is of the difference from the best member; "at best" always takes a member that is right';
  return [...alone, ...describePairs(names, comparison), `${heading}\n${together}`].join('\n\n');
}

export const crossval = command({
  name: 'crossval',
  summary: 'cross-validate tagging methods and all their ensembles',
  options: schemas.crossval,
  arguments: ['inputs'],
  defaults: { output: 'crossval' },
  examples: [
    'crossval nkjp/ --lexicon pl.lexicon --vectors pl -o nkjp-folds',
    'crossval train.conllu --methods brill,memory,tiered-crf --folds 5',
  ],
  async run(options, extras) {
    await printResult(await controlled(library.crossval)(options), extras, describe);
    console.error(`the report is in ${join(options.output, 'report.html')}`);
  },
});
