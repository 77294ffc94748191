import type { Similarity } from '../../api/lookups.ts';
import { parseOptions } from '../../base/options.ts';
import * as library from '../../library.ts';
import * as schemas from '../../options/index.ts';
import { command } from '../command.ts';
import { printResult } from '../print.ts';
import { controlled } from '../runs.ts';
import { describeNeighborhood, inferredNote, printable } from './describe.ts';
import { asQuery, joinExpressions, termsOf } from './typed.ts';

const load = () => Promise.all([import('./dialogue.ts'), import('../../api/lookups.ts')]);

/** The queries come line by line, so the options are parsed once, without them. */
const parseWithoutQueries = (given: object) => parseOptions(schemas.neighbors, { ...given, queries: [] });

export const neighbors = command({
  name: 'neighbors',
  alias: 'neighbours',
  summary: 'list the nearest words to a word, an expression or a vector',
  options: schemas.neighbors,
  arguments: ['vectors'],
  words: 'default: a query a line from standard input, or a prompt on a terminal',
  examples: [
    'neighbors space rei Lisboa -k 5',
    'neighbors space rei --explain',
    'neighbors space reclamação --skip-variants --min-count 50',
    'neighbors space govenro --infer',
    'neighbors space "rei - homem + mulher"',
    'neighbors space "[0.12, -0.4, 0.07]"',
    'neighbors cc.pt.300.vec.gz --json < words.txt',
  ],
  async run(given, { json, words }) {
    const options = parseWithoutQueries(given);
    const [{ converse }, { neighbors }] = await load();
    const explainer = options.explain
      ? await (await import('../../api/explain.ts')).openExplainer(options.vectors as string)
      : undefined;
    await converse(
      options,
      { json, words: joinExpressions(words) },
      {
        hint: 'Type a word, or an expression such as "rei - homem + mulher".',
        parse(table, line) {
          const query = table.has(line) ? line : asQuery(line);
          table.check(query);
          explainer?.check(table, line);
          return query;
        },
        async answer(table, queries) {
          const answers = await neighbors({ ...options, explain: false, vectors: table, queries });
          return explainer?.explain(table, answers) ?? answers;
        },
        describe: describeNeighborhood,
      },
    );
  },
});

const pairOf = (line: string) => {
  const [first, second] = termsOf(line, 2, 'rei rainha').map(asQuery);
  return { first, second };
};

const cosineCells = (pair: Similarity): string[] =>
  [pair.similarity.toFixed(4), pair.texts ? '(texts)' : inferredNote(pair)].filter(Boolean);

export const similarity = command({
  name: 'similarity',
  summary: 'give the cosine of two words, expressions, vectors or texts',
  options: schemas.similarity,
  arguments: ['vectors'],
  words: 'two of them; default: a pair a line from standard input, or a prompt on a terminal',
  examples: [
    'similarity space rei rainha',
    'similarity space "rei - homem + mulher" rainha',
    'similarity space "O rei morreu." "Faleceu o monarca."',
    'similarity space < pairs.tsv',
  ],
  async run({ texts, ...given }, extras) {
    if (extras.words.length > 0) {
      const pair = pairOf(joinExpressions(extras.words).join('\t'));
      const result = await controlled(library.similarity)({ ...given, ...pair, texts });
      return printResult(result, extras, () => cosineCells(result).join('\t'));
    }
    const [{ converse }, { similarity, areTexts }] = await load();
    const { textSimilarity } = await import('../../vectors/texts/similarity.ts');
    await converse(parseWithoutQueries(given), extras, {
      hint: 'Type two words, or two texts with a tab between them.',
      parse(table, line) {
        const pair = pairOf(line);
        if (areTexts(table, [pair.first, pair.second], texts)) textSimilarity(table, pair.first, pair.second);
        else for (const query of [pair.first, pair.second]) table.check(query);
        return pair;
      },
      answer: (table, pairs) =>
        Promise.all(pairs.map((pair) => similarity({ ...pair, texts, vectors: table }))),
      describe: (pair: Similarity) =>
        [printable(pair.first), printable(pair.second), ...cosineCells(pair)].join('\t'),
    });
  },
});

/** Three terms, or one expression that already says what to add and take away. */
function questionOf(line: string) {
  const isExpression =
    !line.includes('\t') && line.includes(' ') && joinExpressions(line.split(/ +/)).length === 1;
  if (isExpression) return line;
  const [a, b, c] = termsOf(line, 3, 'homem rei mulher').map(asQuery);
  return { positive: [b, c], negative: [a] };
}

export const analogy = command({
  name: 'analogy',
  summary: 'A is to B as C is to what?',
  options: schemas.analogy,
  arguments: ['vectors'],
  words: 'A, B and C; default: three a line from standard input, or a prompt on a terminal',
  examples: ['analogy space homem rei mulher', 'analogy space -k 1 --json < questions.txt'],
  async run(given, extras) {
    const options = parseWithoutQueries(given);
    const [{ converse }, { neighbors }] = await load();
    if (extras.words.length > 0) {
      const queries = [questionOf(joinExpressions(extras.words).join('\t'))];
      const [result] = await controlled(neighbors)({ ...options, queries });
      return printResult(result, extras, describeNeighborhood);
    }
    await converse(options, extras, {
      hint: 'Type three words, such as "homem rei mulher".',
      parse(table, line) {
        const query = questionOf(line);
        table.check(query);
        return query;
      },
      answer: (table, queries) => neighbors({ ...options, vectors: table, queries }),
      describe: describeNeighborhood,
    });
  },
});
