import type { Similarity } from '../../api/lookups.ts';
import { withControl } from '../control.ts';
import { type AddCommand, examples, jsonOption } from '../options.ts';
import { printResult } from '../print.ts';
import { inferredNote, printable } from './describe.ts';
import type { DialogueOptions } from './dialogue.ts';
import { addReadingOptions, inferOption, VECTORS } from './reading.ts';
import { asQuery, joinExpressions, termsOf } from './typed.ts';

const pairOf = (line: string) => {
  const [first, second] = termsOf(line, 2, 'rei rainha').map(asQuery);
  return { first, second };
};

const cosineCells = (pair: Similarity): string[] =>
  [pair.similarity.toFixed(4), inferredNote(pair)].filter(Boolean);

export const addSimilarity: AddCommand = (program) => {
  const command = program
    .command('similarity')
    .description('give the cosine of two words, expressions or vectors')
    .argument('<vectors>', VECTORS)
    .argument(
      '[word...]',
      'two of them; default: a pair a line from standard input, or a prompt on a terminal',
    )
    .addOption(inferOption())
    .addOption(jsonOption());
  addReadingOptions(command)
    .addHelpText(
      'after',
      examples(
        'similarity space rei rainha',
        'similarity space "rei - homem + mulher" rainha',
        'similarity space < pairs.tsv',
      ),
    )
    .action(async (vectors: string, words: string[], options: DialogueOptions) => {
      const { similarity } = await import('../../api/lookups.ts');
      if (words.length > 0) {
        const pair = pairOf(joinExpressions(words).join('\t'));
        const result = await withControl((control) =>
          similarity({ ...options, ...control, ...pair, vectors }),
        );
        return printResult(result, options, () => cosineCells(result).join('\t'));
      }
      const { converse } = await import('./dialogue.ts');
      await converse(vectors, [], options, {
        hint: 'Type two words.',
        parse(table, line) {
          const pair = pairOf(line);
          for (const query of [pair.first, pair.second]) table.check(query);
          return pair;
        },
        answer: (table, pairs) => Promise.all(pairs.map((pair) => similarity({ ...pair, vectors: table }))),
        describe: (pair: Similarity) =>
          [printable(pair.first), printable(pair.second), ...cosineCells(pair)].join('\t'),
      });
    });
};
