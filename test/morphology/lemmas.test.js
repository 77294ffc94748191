// Lemmas of forms that the corpus lacks, and dictionaries in another tagset.
import { describe, expect, test } from 'vitest';
import { readLexicon } from '../../src/annotated/lexicon/read.ts';
import { readerOf } from '../../src/base/named-arrays.ts';
import { indexAccents, KnownWords } from '../../src/morphology/known-words.ts';
import { Lemmatiser } from '../../src/morphology/lemmatiser.ts';
import { prepare } from '../../src/taggers/training/prepared-corpus.ts';
import { rulesFor } from '../../src/text/languages/index.ts';
import { WordList } from '../../src/vectors/word-list.ts';
import { sentenceOf } from '../support/polish.js';
import { scratchFolder } from '../support/scratch.js';

const { file } = scratchFolder();
const sentences = [
  'falo/falar/VERB canto/cantar/VERB ando/andar/VERB falou/falar/VERB cantou/cantar/VERB',
  'como/comer/VERB bebo/beber/VERB podíamos/poder/VERB devíamos/dever/VERB tem/ter/VERB',
  'trouxe/trazer/VERB falaram/falar/VERB comeram/comer/VERB beberam/beber/VERB fez/fazer/VERB',
  'casas/casa/NOUN gatos/gato/NOUN mar/mar/NOUN rios/rio/NOUN não/não/ADV',
].map(sentenceOf);

function knowing(...words) {
  const keys = [...words, ...Array.from({ length: 200 }, (_, rare) => `w${rare}`)];
  return new KnownWords(WordList.from(keys), readerOf(indexAccents(keys)));
}

describe('without a dictionary', () => {
  const known = knowing('não', 'ter', 'trazer', 'peixe', 'vendo', 'vender', 'lavo', 'lavar');
  const lemmatiser = new Lemmatiser(prepare(sentences, {}).analyser, rulesFor('pt'), known);

  test.each([
    ['of two rules, the one that gives a word wins', 'vendo', 'VERB', 'vender'],
    ['and so does the other', 'lavo', 'VERB', 'lavar'],
    ['an irregular stem serves other endings', 'trouxeram', 'VERB', 'trazer'],
    ['a known ending may follow the whole lemma', 'teríamos', 'VERB', 'ter'],
    ['a verb is found as it stands before a pronoun', 'fê', 'VERB', 'fazer'],
    ['missing accents are restored', 'nao', 'ADV', 'não'],
    ['a common word under a wrong tag gets no invented lemma', 'peixe', 'VERB', 'peixe'],
    ['a new word follows the rules', 'tuitou', 'VERB', 'tuitar'],
    ['a hashtag is its own lemma', '#gatos', 'NOUN', '#gatos'],
  ])('%s', (_, form, tag, lemma) => expect(lemmatiser.lemmaOf(form, tag)).toBe(lemma));
});

test("a dictionary's own tags are related to the corpus's by the words that both have", async () => {
  const entries =
    'falo falar+V+PRS+1+SG,canto cantar+V+PRS+1+SG,casas casa+N+F+PL,caibo caber+V+PRS+1+SG,mesas mesa+N+F+PL';
  const lexicon = await readLexicon(file(`${entries.replaceAll(' ', '\t').replaceAll(',', '\n')}\n`));
  const { analyser } = prepare(sentences, { lexicon });
  const listed = (form) => analyser.analyse(form).listed.map((tag) => analyser.tags[tag]);
  expect(['caibo', 'mesas'].map(listed)).toEqual([['VERB'], ['NOUN']]);
  expect(new Lemmatiser(analyser).lemmaOf('caibo', 'VERB')).toBe('caber');
});
