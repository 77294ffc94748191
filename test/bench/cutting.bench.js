// Where models cut text: Wikipedia, treebanks and cases of the kinds that users report. There is no peer here.
import { readCorpus } from '../../src/annotated/read.ts';
import { runningText } from '../../src/annotated/running-text.ts';
import { loadTagger } from '../../src/index.ts';
import { scoreTagging } from '../../src/scoring/tagging.ts';
import { outcomeOf, SENTENCES, TOKENS } from '../segmentation/cases.js';
import { UNSEEN } from './cutting-cases.js';
import { alone, dataPath, halvec, measure, openingOf, prepared } from './harness.js';
import { NKJP, resourcesOf } from './nkjp.js';
import { BOSQUE, spaceOf } from './tagger-support.js';

/** The rules were tuned on later parts of the text. */
const CHARACTERS = 3e6;
const TREEBANKS = {
  'Bosque test': BOSQUE.test,
  'GSD development': dataPath('tagged/ud/pt_gsd-ud-dev.conllu'),
};

/** Cutting does not depend on the network, so one epoch will do. */
const taggerOf = async (language, corpus, options) =>
  loadTagger(
    await prepared(`cutting-${language}.model`, (model) =>
      measure(halvec('train', corpus, '--lang', language, '--epochs', 1, '-o', model, ...options)),
    ),
  );

const openBrackets = (text) => text.split('(').length - text.split(')').length;

function* wikipediaRows(tagger) {
  let [sentences, bare, bracketed, unclosed] = [0, 0, 0, 0];
  for (const paragraph of openingOf(`text/${tagger.language}/wikipedia.txt`, CHARACTERS).split('\n')) {
    const ends = tagger.tag(paragraph).map(({ tokens }) => tokens.at(-1).end);
    sentences += ends.length;
    for (const end of ends.slice(0, -1)) {
      const before = paragraph.slice(0, end);
      if (/[\p{L}\p{N}]$/u.test(before)) bare++;
      if (openBrackets(before) <= 0) continue;
      if (openBrackets(paragraph) < openBrackets(before)) bracketed++;
      else unclosed++;
    }
  }
  const name = `Wikipedia, ${tagger.language}`;
  yield alone(`${name}: sentences`, sentences, '');
  yield alone(`${name}: ended at a bare word inside a paragraph`, bare, '');
  yield alone(`${name}: ended inside a bracket`, bracketed, '');
  yield alone(`${name}: ended after a bracket that the text never closes`, unclosed, '');
}

function* caseRows(name, kinds, taggers) {
  const cases = Object.values(kinds).flat();
  const outcomes = cases.map((example) => outcomeOf(example, (text) => taggers[example[0]].tag(text)));
  const wrong = outcomes.filter(([wanted, found]) => wanted !== found);
  for (const [, found] of wrong) console.error(`wrong: ${JSON.stringify(found)}`);
  yield alone(`${name}: right, of ${cases.length}`, cases.length - wrong.length, '');
}

export default async function* () {
  const taggers = {
    pt: await taggerOf('pt', BOSQUE.train, ['--vectors', await spaceOf('pt')]),
    pl: await taggerOf('pl', NKJP, await resourcesOf(['neural'])),
  };
  for (const tagger of Object.values(taggers)) yield* wikipediaRows(tagger);
  for (const [name, path] of Object.entries(TREEBANKS)) {
    const gold = (await readCorpus([path])).sentences;
    const found = taggers.pt.tag(runningText(gold).text);
    const { segmentation } = scoreTagging(gold, found, { name, byText: true, novelty: {} }).score;
    yield alone(`${name}: sentence F1`, 100 * segmentation.sentences.f1, '%');
    yield alone(`${name}: token F1`, 100 * segmentation.tokens.f1, '%');
  }
  yield* caseRows('cases that the tests hold', { ...SENTENCES, ...TOKENS }, taggers);
  yield* caseRows('cases written afterwards', UNSEEN, taggers);
}
