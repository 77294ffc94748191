import type { ApiAnswer } from '../../vectors/client-contract.ts';
import { html, spoken } from './dom.ts';
import { fullCount, percent } from './figures.ts';
import { headline, note, type Scene, type View } from './view.ts';

type Token = ApiAnswer<'tag'>['sentences'][number]['tokens'][number];

const SURE = 0.9;
/** A page with more than this would be slow to lay out. */
const MAX_TOKENS = 3000;

/** A tag keeps its colour from one text to the next. */
const hueOf = (tag: string): number =>
  [...tag].reduce((hue, letter) => (hue * 31 + letter.charCodeAt(0) * 47) % 360, 0);

function tokenElement({ form, tag, confidence }: Token, { served, link }: Scene): HTMLElement {
  const isSure = confidence >= SURE;
  const figure = `${Math.floor(100 * confidence)}%`;
  const label = html('span', { class: isSure ? 'tag' : 'tag doubtful' }, isSure ? tag : `${tag} ${figure}`);
  label.style.setProperty('--hue', String(hueOf(tag)));
  const attributes = { class: 'token', title: `${figure} confidence` };
  const content = [html('bdi', {}, form), spoken(' '), label];
  return served.spaces.length > 0 && /\p{L}/u.test(form)
    ? html('a', { ...attributes, href: link({ view: 'words', q: form }) }, ...content)
    : html('span', attributes, ...content);
}

const counted = (count: number, noun: string): string =>
  `${fullCount(count)} ${noun}${count === 1 ? '' : 's'}`;

export async function taggerView(scene: Scene): Promise<View> {
  const name = scene.served.tagger?.name ?? '';
  const { sentences } = await scene.client.tag({ text: scene.state.text }, scene);
  if (sentences.length === 0) return { summary: '', parts: [headline(name, 'tags appear as you type')] };
  const items: HTMLElement[] = [];
  let total = 0;
  for (const { tokens } of sentences) {
    if (total < MAX_TOKENS) items.push(html('li', {}, ...tokens.map((token) => tokenElement(token, scene))));
    total += tokens.length;
  }
  const facts = [counted(sentences.length, 'sentence'), counted(total, 'token')];
  const cut =
    items.length < sentences.length && ` Only the first ${fullCount(items.length)} sentences are shown.`;
  const legend = note(`A dashed tag has less than ${percent(SURE)} confidence.`, cut);
  return {
    summary: `Tagged ${facts.join(', ')}.`,
    parts: [
      headline(name, ...facts),
      html('section', { class: 'card' }, html('ol', { class: 'sentences' }, ...items), legend),
    ],
  };
}
