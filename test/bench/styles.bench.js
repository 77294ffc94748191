// The default tagger on text as people write it: in other cases, without accents, and of other genres.
import { readCorpus } from '../../src/annotated/read.ts';
import { loadTagger } from '../../src/index.ts';
import { withoutAccents } from '../../src/text/accents.ts';
import { alone, dataPath } from './harness.js';
import { resourcesOf } from './nkjp.js';
import { BOSQUE, bareOf, defaultOf, morphoBr, NKJP_HALVES } from './tagger-support.js';

const lower = (form) => form.toLowerCase();
const STYLES = {
  'as written': (form) => form,
  'in lower case': lower,
  'in capitals': (form) => form.toUpperCase(),
  'without accents': withoutAccents,
  'with neither case nor accents': (form) => withoutAccents(lower(form)),
};
const GENRES = {
  GSD: dataPath('tagged/ud/pt_gsd-ud-dev.conllu'),
  DANTEStocks: dataPath('tagged/ud/pt_dantestocks-ud-dev.conllu'),
};

const sentencesOf = async (path) => (await readCorpus([path])).sentences;
const taggerOf = async (kept) => loadTagger((await kept).model);

/** Each gold token with the tagger's. */
function pairsOf(tagger, gold, retype = STYLES['as written']) {
  const given = tagger.tagTokens(gold.map(({ tokens }) => tokens.map(({ form }) => retype(form))));
  return gold.flatMap(({ tokens }, at) => tokens.map((token, place) => [token, given[at].tokens[place]]));
}

const percentOf = (pairs, holds) => (100 * pairs.filter(holds).length) / pairs.length;
const accuracyOf = (pairs) => percentOf(pairs, ([gold, given]) => gold.tag === given.tag);

function* styleRows(title, tagger, gold) {
  for (const [style, retype] of Object.entries(STYLES))
    yield alone(`${title}, ${style}`, accuracyOf(pairsOf(tagger, gold, retype)), '%');
}

export default async function* () {
  const tagger = await taggerOf(defaultOf('bosque', BOSQUE));
  yield* styleRows('Bosque', tagger, await sentencesOf(BOSQUE.test));
  const bare = await taggerOf(bareOf('bosque', BOSQUE));
  for (const [genre, path] of Object.entries(GENRES)) {
    const gold = await sentencesOf(path);
    yield alone(genre, accuracyOf(pairsOf(tagger, gold)), '%');
    yield alone(`${genre}, without vectors`, accuracyOf(pairsOf(bare, gold)), '%');
  }

  const lemmatisers = {
    'no dictionary': tagger,
    MorphoBr: await taggerOf(defaultOf('bosque-listed', BOSQUE, '--lexicon', await morphoBr())),
  };
  const seen = new Set(
    (await sentencesOf(BOSQUE.train)).flatMap(({ tokens }) => tokens.map(({ form }) => lower(form))),
  );
  const isNewVerb = ([gold, given]) =>
    gold.tag === 'VERB' && given.tag === 'VERB' && gold.lemma && !seen.has(lower(gold.form));
  for (const [title, path] of Object.entries({ Bosque: BOSQUE.test, GSD: GENRES.GSD })) {
    for (const [help, lemmatiser] of Object.entries(lemmatisers)) {
      const verbs = pairsOf(lemmatiser, await sentencesOf(path)).filter(isNewVerb);
      const wrong = percentOf(verbs, ([gold, given]) => gold.lemma !== given.lemma);
      yield alone(`${title}, wrong lemmas of unseen verbs, ${help}`, wrong, '%');
    }
  }

  const polish = await taggerOf(defaultOf('nkjp', NKJP_HALVES, ...(await resourcesOf([]))));
  yield* styleRows('NKJP', polish, await sentencesOf(NKJP_HALVES.test));
}
