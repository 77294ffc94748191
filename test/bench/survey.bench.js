// Every command on a tiny input beside a bare Node, then on a larger one and on ten times that.
import { rmSync } from 'node:fs';
import { halvec, inTurns, measure } from './harness.js';
import { surveyInputs } from './survey-inputs.js';
import { figure, times } from './tables.js';

const SIZES = [0.02, 1, 10];
const START_ROUNDS = 11;
const STARTS = ['--help', 'download --help', 'worker --help', 'serve --help'];

/** In order: some use what earlier ones made. */
export const COMMANDS = [
  'extract text.txt --tokens',
  'count text.txt -o counted',
  'reduce counted',
  'build one-line.txt -o line',
  'build files -o many',
  'build long-words.txt -o long',
  'build text.txt --phrases --cased -o phrases',
  'reduce phrases --align line',
  'merge counted line -o merged',
  'info merged --verify',
  'export vectors.txt -o own.halvec',
  'export own.halvec -o copy.txt',
  'export own.halvec -o quantised.halvec --quantize',
  'info quantised.halvec --verify',
  'neighbors own.halvec w1 -k 1000',
  'similarity own.halvec w1 w2',
  'analogy own.halvec w1 w2 w3',
  'compare counted line',
  'embed counted one-line.txt',
  'evaluate own.halvec --analogies analogies.txt',
  'lexicon lexicon.tsv -o lexicon',
  'corpus convert tagged.txt -o tagged.conllu',
  'corpus stats tagged.conllu',
  'corpus split tagged.txt -o parts',
  'corpus revise tagged.txt -o revised.txt',
  'corpus reanalyse tagged.txt --lexicon lexicon -o reanalysed.xml',
  'train tagged.txt --epochs 1 -o neural',
  'train tagged-line.txt --method brill -o brill',
  'train many-tags.txt --method maxent --epochs 1 -o maxent',
  'train tagged-long-words.txt --method memory -o memory',
  'train tagged.txt --init neural --epochs 1 -o further',
  'shrink neural -o shrunk',
  'ensemble neural brill -o both',
  'tag neural news.txt',
  'tag both one-sentence.txt --to conllu',
  'tag neural files',
  'tag neural long-words.txt',
  'tag neural news.txt --least-sure 100',
  'tag neural news.txt --overrides overrides.tsv',
  'tag neural records.csv --text-field text --to csv',
  'score tagged.txt neural --errors',
  'score tagged-line.txt neural --html errors.html',
  'score tagged-line.txt neural tagged.txt',
  'vote tagged.txt tagged.conllu tagged-line.txt',
  'crossval tagged.txt --methods brill --folds 2 -o folds',
];

export const layout = {
  texts: ['Command'],
  figures: ['Tiny input', 'Times `node -e 0`', 'CPU, 1x', 'CPU, 10x', 'Growth', 'Peak memory, 1x', '10x'],
  cellsOf: ({ command, bare, runs: [tiny, small, large] }) => [
    `\`${command}\``,
    figure(Math.round(1000 * tiny.seconds), 'ms'),
    times(tiny.seconds / bare.seconds),
    ...[small, large].map((run) => figure(run?.cpuSeconds, 's')),
    times(large?.cpuSeconds / small?.cpuSeconds),
    ...[small, large].map((run) => figure(Math.round(run?.megabytes), 'MB')),
  ],
};

const run = (command, cwd) => measure(halvec(...command.split(' ')), { cwd, stdout: '/dev/null' });

export default async function* () {
  const [bare, ...starts] = inTurns(
    [() => measure([process.execPath, '-e', 0]), ...STARTS.map((command) => () => run(command))],
    START_ROUNDS,
  );
  for (const [index, command] of STARTS.entries()) yield { command, bare, runs: [starts[index]] };
  const folders = SIZES.map(surveyInputs);
  for (const command of COMMANDS) yield { command, bare, runs: folders.map((cwd) => run(command, cwd)) };
  for (const folder of folders) rmSync(folder, { recursive: true });
}
