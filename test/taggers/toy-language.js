// A made-up language in which each source of knowledge is needed: `a` is told by its context, new verbs by their
// ending, and the nouns and adjectives of the open class only by their vectors.
import { randomStream } from '../../src/kernels/random.ts';
import { VectorTable } from '../../src/vectors/table.ts';

const random = randomStream(5);
const pick = (choices, draw = random) => choices[Math.floor(draw() * choices.length)];
const stem = () => Array.from({ length: 6 }, () => pick('bdfglmnpt') + pick('aeio')).join('');
const stems = (count, ending = '') => Array.from({ length: count }, () => stem() + ending);

export const WORDS = { N: stems(1200), ADJ: stems(1200), V: stems(1200, 'vuz') };
export const TEXT = { language: 'pt', foldDigits: true, tokenized: false };

/** Training draws on the first half of each class; `unseen` sentences on the second. */
export function toySentences(count, { unseen = false } = {}) {
  const draw = randomStream(count, Number(unseen));
  const word = (tag) => ({
    form: pick(unseen ? WORDS[tag].slice(600) : WORDS[tag].slice(0, 600), draw),
    tag,
  });
  const open = () => word(pick(['N', 'ADJ'], draw));
  const phrase = () =>
    pick([[{ form: 'a', tag: 'ART' }, open()], [{ form: 'a', tag: 'PREP' }, word('V')], [open()]], draw);
  return Array.from({ length: count }, () => ({
    tokens: [...phrase(), ...phrase(), { form: '"', tag: 'PU' }],
  }));
}

export const asWordTag = (sentences) =>
  sentences.map(({ tokens }) => `${tokens.map(({ form, tag }) => `${form}_${tag}`).join(' ')}\n`).join('');

export function toyVectors() {
  const entries = Object.values(WORDS).flatMap((words, kind) => words.map((word) => ({ word, kind })));
  const noise = randomStream(6);
  const rows = entries.flatMap(({ kind }) =>
    Array.from({ length: 10 }, (_, column) => Number(column === kind) + 0.4 * (noise() - 0.5)),
  );
  return new VectorTable({
    words: entries.map(({ word }) => word),
    dimensions: 10,
    rows: Float32Array.from(rows),
    text: TEXT,
  });
}

export function accuracyOf(model, sentences, isCounted = () => true) {
  const taggings = model.tag(sentences.map(({ tokens }) => tokens.map(({ form }) => form)));
  const marks = sentences.flatMap(({ tokens }, index) =>
    tokens.flatMap(({ tag }, place) => (isCounted(tag) ? [taggings[index].tags[place] === tag] : [])),
  );
  return marks.filter(Boolean).length / marks.length;
}

const INFLECTIONS = ['sg:nom:f', 'pl:nom:f', 'sg:gen:n', 'pl:gen:n'];
const nounTag = (index) => `subst:${INFLECTIONS[index % INFLECTIONS.length]}`;

/** With positional tags: nothing in a noun's spelling tells its inflection, and `jaki` agrees with it from afar. */
export function inflectedSentences(count, { unseen = false } = {}) {
  const draw = randomStream(count, 2);
  return Array.from({ length: count }, () => {
    const index = Math.floor(draw() * 600) + (unseen ? 600 : 0);
    const adjective = { form: 'jaki', tag: `${nounTag(index).replace('subst', 'adj')}:pos` };
    const between = Array.from({ length: Math.floor(draw() * 4) }, () => ({ form: 'nie', tag: 'qub' }));
    return { tokens: [adjective, ...between, { form: WORDS.N[index], tag: nounTag(index) }] };
  });
}

export const TOY_LEXICON = WORDS.N.map((form, index) => `${form}\t${form}\t${nounTag(index)}\n`).join('');
