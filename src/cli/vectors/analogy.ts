import { withControl } from '../control.ts';
import { type AddCommand, examples, jsonOption } from '../options.ts';
import { printResult } from '../print.ts';
import { describeNeighborhood } from './describe.ts';
import type { DialogueOptions } from './dialogue.ts';
import { addSearchOptions, countOption, inferOption, VECTORS } from './reading.ts';
import { asQuery, joinExpressions, termsOf } from './typed.ts';

/** Three terms, or one expression that already says what to add and take away. */
function questionOf(line: string) {
  const isExpression =
    !line.includes('\t') && line.includes(' ') && joinExpressions(line.split(/ +/)).length === 1;
  if (isExpression) return line;
  const [a, b, c] = termsOf(line, 3, 'homem rei mulher').map(asQuery);
  return { positive: [b, c], negative: [a] };
}

export const addAnalogy: AddCommand = (program) => {
  const command = program
    .command('analogy')
    .description('A is to B as C is to what?')
    .argument('<vectors>', VECTORS)
    .argument('[word...]', 'A, B and C; default: three a line from standard input, or a prompt on a terminal')
    .addOption(countOption())
    .addOption(inferOption())
    .addOption(jsonOption());
  addSearchOptions(command)
    .addHelpText(
      'after',
      examples('analogy space homem rei mulher', 'analogy space -k 1 --json < questions.txt'),
    )
    .action(async (vectors: string, words: string[], options: DialogueOptions) => {
      const { neighbors } = await import('../../api/lookups.ts');
      if (words.length > 0) {
        const queries = [questionOf(joinExpressions(words).join('\t'))];
        const [result] = await withControl((control) =>
          neighbors({ ...options, ...control, vectors, queries }),
        );
        return printResult(result, options, describeNeighborhood);
      }
      const { converse } = await import('./dialogue.ts');
      await converse(vectors, [], options, {
        hint: 'Type three words, such as "homem rei mulher".',
        parse(table, line) {
          const query = questionOf(line);
          table.check(query);
          return query;
        },
        answer: (table, queries) => neighbors({ vectors: table, queries, k: options.k }),
        describe: describeNeighborhood,
      });
    });
};
