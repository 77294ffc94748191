// The default and its student beside spaCy, all trained on Bosque's UPOS.
import { freshPath, halvec, inTurns, measure, prepared, python, row } from './harness.js';
import {
  accuracyOf,
  BOSQUE,
  defaultOf,
  ONE_CORE,
  spacyOf,
  studentOf,
  writeTokens,
} from './tagger-support.js';

const ROUNDS = 3;

export default async function* () {
  const spacy = await spacyOf(BOSQUE, 'tagger');
  const ours = { default: await defaultOf('bosque', BOSQUE), student: await studentOf('bosque', BOSQUE) };
  const stdin = await prepared('million-bosque-tokens.txt', (path) => writeTokens(path, ours.default.model));
  const commands = [
    python('spacy_tagger.py', 'tag', spacy.model),
    ...Object.values(ours).map(({ model }) => halvec('tag', model, '--tokenized', '--threads', 1)),
  ];
  const [theirs, ...speeds] = inTurns(
    commands.map(
      (command) => () =>
        measure([...ONE_CORE, ...command], { stdin, stdout: freshPath('million-tagged.txt') }),
    ),
    ROUNDS,
  );
  const { overall } = accuracyOf(spacy.plain, spacy.tagged);
  for (const [place, [name, { model, cpuSeconds }]] of Object.entries(ours).entries()) {
    yield row(`${name}: accuracy`, 'spaCy', accuracyOf(BOSQUE, model).overall, overall, '%', 'higher');
    yield row(`${name}: training, CPU time`, 'spaCy', cpuSeconds, spacy.cpuSeconds, 's');
    yield row(`${name}: tagging, CPU time`, 'spaCy', speeds[place].cpuSeconds, theirs.cpuSeconds, 's');
  }
}
