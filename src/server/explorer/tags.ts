import { featureColumnsOf } from '../../annotated/sentence.ts';
import { html } from './dom.ts';

/** The universal parts of speech, in plain words. */
const MEANINGS = new Map(
  Object.entries({
    ADJ: 'adjective',
    ADP: 'preposition or postposition',
    ADV: 'adverb',
    AUX: 'auxiliary verb',
    CCONJ: 'coordinating conjunction',
    DET: 'article or other determiner',
    INTJ: 'interjection',
    NOUN: 'noun',
    NUM: 'number',
    PART: 'particle',
    PRON: 'pronoun',
    PROPN: 'proper name',
    PUNCT: 'punctuation',
    SCONJ: 'subordinating conjunction',
    SYM: 'symbol',
    VERB: 'verb',
    X: 'anything else',
  }),
);

/** Steps of the golden angle keep the hues of the commonest tags far apart. */
const hueOf = (tag: string, tagset: string[]): number => (185 + 137.5 * tagset.indexOf(tag)) % 360;

/** A tag in its colour. `doubt` is the confidence of one that is not sure. */
export function tagLabel(tag: string, tagset: string[] = [], doubt?: string): HTMLElement {
  const label = html('span', { class: doubt ? 'tag doubtful' : 'tag' }, doubt ? `${tag} ${doubt}` : tag);
  label.style.setProperty('--hue', String(hueOf(tag, tagset)));
  return label;
}

/** What these tokens' tags mean. Another tagset may use the same names otherwise, so it gets no legend. */
export function tagLegend(tokens: { tag: string }[], tagset: string[]): HTMLElement | false {
  const partOfSpeech = (tag: string): string => featureColumnsOf(tag).upos;
  if (!tagset.every((tag) => MEANINGS.has(partOfSpeech(tag)))) return false;
  const entries = [...new Set(tokens.map(({ tag }) => partOfSpeech(tag)))]
    .sort()
    .map((tag) => html('li', {}, tagLabel(tag, tagset), ` ${MEANINGS.get(tag)}`));
  return html('ul', { class: 'legend', 'aria-label': 'What the tags mean' }, ...entries);
}
