import { type AddCommand, examples, jsonOption } from '../options.ts';
import { describeNeighborhood } from './describe.ts';
import type { DialogueOptions } from './dialogue.ts';
import { addSearchOptions, countOption, inferOption, VECTORS } from './reading.ts';
import { asQuery, joinExpressions } from './typed.ts';

export const addNeighbors: AddCommand = (program) => {
  const command = program
    .command('neighbors')
    .alias('neighbours')
    .description('list the nearest words to a word, an expression or a vector')
    .argument('<vectors>', VECTORS)
    .argument('[word...]', 'default: a query a line from standard input, or a prompt on a terminal')
    .addOption(countOption())
    .addOption(inferOption())
    .option(
      '--explain',
      "show the left and right contexts that each shares with the word, from a space's counts",
    )
    .addOption(jsonOption());
  addSearchOptions(command)
    .addHelpText(
      'after',
      examples(
        'neighbors space rei Lisboa -k 5',
        'neighbors space rei --explain',
        'neighbors space govenro --infer',
        'neighbors space "rei - homem + mulher"',
        'neighbors space "[0.12, -0.4, 0.07]"',
        'neighbors cc.pt.300.vec.gz --json < words.txt',
      ),
    )
    .action(async (vectors: string, words: string[], options: DialogueOptions & { explain?: boolean }) => {
      const [{ converse }, { neighbors }] = await Promise.all([
        import('./dialogue.ts'),
        import('../../api/lookups.ts'),
      ]);
      const explainer = options.explain
        ? await (await import('../../api/explain.ts')).openExplainer(vectors)
        : undefined;
      await converse(vectors, joinExpressions(words), options, {
        hint: 'Type a word, or an expression such as "rei - homem + mulher".',
        parse(table, line) {
          const query = table.has(line) ? line : asQuery(line);
          table.check(query);
          explainer?.check(table, line);
          return query;
        },
        async answer(table, queries) {
          const answers = await neighbors({ vectors: table, queries, k: options.k });
          return explainer?.explain(table, answers) ?? answers;
        },
        describe: describeNeighborhood,
      });
    });
};
