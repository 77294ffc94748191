import { writtenTokens } from '../../annotated/sentence.ts';
import type { ApiAnswer } from '../../http/contract.ts';
import { html, spoken } from './dom.ts';
import { readDraft } from './draft.ts';
import { fullCount, percent } from './figures.ts';
import { shareText } from './share-text.ts';
import { headline, note, type Scene, type View } from './view.ts';

type Sentence = ApiAnswer<'tag'>['sentences'][number];
type Token = Sentence['tokens'][number];

const SURE = 0.9;
/** A page with more than this would be slow to lay out. */
const MAX_TOKENS = 3000;

/** Steps of the golden angle keep the hues of the commonest tags far apart. */
const hueOf = (tag: string, tags: string[] = []): number => (185 + 137.5 * tags.indexOf(tag)) % 360;

function tokenElement({ form, tag, lemma, confidence }: Token, { served, link }: Scene): HTMLElement {
  const isSure = confidence >= SURE;
  const figure = `${Math.floor(100 * confidence)}%`;
  const label = html('span', { class: isSure ? 'tag' : 'tag doubtful' }, isSure ? tag : `${tag} ${figure}`);
  label.style.setProperty('--hue', String(hueOf(tag, served.tagger?.tags)));
  const attributes = { class: 'token', title: `${lemma ? `${lemma} · ` : ''}${figure} confidence` };
  const content = [html('bdi', {}, form), spoken(' '), label];
  return served.spaces.length > 0 && /\p{L}/u.test(form)
    ? html('a', { ...attributes, href: link({ view: 'words', q: form }) }, ...content)
    : html('span', attributes, ...content);
}

/** The tokens of a multiword, as `de` and `o` are of `do`, stand together over the word as it was written. */
function sentenceElement(sentence: Sentence, scene: Scene): HTMLElement {
  const words = writtenTokens(sentence).map(({ form, first, last }) => {
    const parts = sentence.tokens.slice(first, last + 1).map((token) => tokenElement(token, scene));
    if (parts.length === 1) return parts[0];
    return html(
      'span',
      { class: 'multiword' },
      html('span', {}, ...parts),
      html('small', {}, spoken('written as '), form),
    );
  });
  return html('li', {}, ...words);
}

const counted = (count: number, noun: string): string =>
  `${fullCount(count)} ${noun}${count === 1 ? '' : 's'}`;

export async function taggerView(scene: Scene): Promise<View> {
  const name = scene.served.tagger?.name ?? '';
  const text = readDraft();
  const { sentences } = await scene.client.tag({ text }, scene);
  if (sentences.length === 0) return { summary: '', parts: [headline(name, 'tags appear as you type')] };
  const items: HTMLElement[] = [];
  let total = 0;
  for (const sentence of sentences) {
    if (total < MAX_TOKENS) items.push(sentenceElement(sentence, scene));
    total += sentence.tokens.length;
  }
  const facts = [counted(sentences.length, 'sentence'), counted(total, 'token')];
  const cut =
    items.length < sentences.length && ` Only the first ${fullCount(items.length)} sentences are shown.`;
  const legend = note(`A dashed tag has less than ${percent(SURE)} confidence.`, cut);
  return {
    summary: `Tagged ${facts.join(', ')}.`,
    parts: [
      headline(name, ...facts),
      shareText(text),
      html('section', { class: 'card' }, html('ol', { class: 'sentences' }, ...items), legend),
    ],
  };
}
