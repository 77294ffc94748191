import { areEntityTags } from '../../annotated/entities.ts';
import { writtenTokens } from '../../annotated/sentence.ts';
import type { ApiAnswer } from '../../http/contract.ts';
import { html, spoken } from './dom.ts';
import { linkToText, readDraft } from './draft.ts';
import { entitiesElement } from './entities.ts';
import { EXAMPLES } from './examples.ts';
import { fullCount, percent } from './figures.ts';
import { shareText } from './share-text.ts';
import { trainingPair } from './spaces.ts';
import { tagLabel, tagLegend } from './tags.ts';
import { button, chips, headline, note, notice, type Scene, type View } from './view.ts';

type Sentence = ApiAnswer<'tag'>['sentences'][number];
type Token = Sentence['tokens'][number];
type Tagger = NonNullable<Scene['served']['tagger']>;

const SURE = 0.9;
/** More than this is slow to lay out at each keystroke, so the rest is shown on request. */
const FIRST_TOKENS = 1000;
/** Below more than this the legend would not be found, so it goes above. */
const FEW_TOKENS = 60;

/** The text whose rest was asked for. Back finds it whole again. */
let shownWhole: string | undefined;

function tokenElement({ form, tag, lemma, confidence }: Token, { served, state, link }: Scene): HTMLElement {
  const isSure = confidence >= SURE;
  const figure = `${Math.floor(100 * confidence)}%`;
  const label = tagLabel(tag, served.tagger?.tags, isSure ? undefined : figure);
  const attributes = { class: 'token', title: `${figure} confidence` };
  const isInflected = lemma && lemma.toLowerCase() !== form.toLowerCase();
  const content = [
    html('bdi', {}, form),
    spoken(' '),
    label,
    isInflected && html('i', { class: 'lemma' }, spoken(', from '), lemma),
  ];
  return served.spaces.length > 0 && /\p{L}/u.test(form)
    ? html(
        'a',
        {
          ...attributes,
          href: link({ view: 'words', q: form, infer: false, ...trainingPair(served, state) }),
        },
        ...content,
      )
    : html('span', attributes, ...content);
}

/** The tokens of a multiword, as `de` and `o` are of `do`, stand together over the word as it was written. */
function sentenceElement(sentence: Sentence, scene: Scene): HTMLElement {
  if (sentence.entities) return entitiesElement(sentence, scene.served.tagger?.tags ?? [], SURE);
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

function invitation({ name, language, tags }: Tagger): View {
  const promise = areEntityTags(tags) ? 'Entities are marked' : 'Each word gets its part of speech';
  const text = EXAMPLES[language]?.text;
  const parts = [
    headline('Tag a text', name),
    note(`${promise} as you type. The text goes only to this server.`),
    text && chips([{ label: 'Try an example', href: linkToText(text) }]),
  ];
  return { summary: '', parts };
}

/** The first sentences and, if there are more, a notice for the top and one for the end that both offer them. */
function sentenceList(sentences: Sentence[], text: string, scene: Scene) {
  const list = html('ol', { class: 'sentences' });
  let tokens = 0;
  for (const sentence of sentences) {
    if (tokens >= FIRST_TOKENS && text !== shownWhole) break;
    list.append(sentenceElement(sentence, scene));
    tokens += sentence.tokens.length;
  }
  const shown = list.children.length;
  if (shown === sentences.length) return { list, notices: [] };
  const notices = [0, shown].map((next) => {
    const showAll = button('Show all', () => {
      shownWhole = text;
      for (const sentence of sentences.slice(shown)) list.append(sentenceElement(sentence, scene));
      for (const each of notices) each.remove();
      list.children[next].querySelector('a')?.focus({ preventScroll: true });
    });
    return notice(
      `Showing the first ${fullCount(shown)} of ${counted(sentences.length, 'sentence')}.`,
      showAll,
    );
  });
  return { list, notices };
}

export async function taggerView(scene: Scene): Promise<View> {
  const tagger = scene.served.tagger as Tagger;
  const draft = readDraft();
  const text = draft.slice(0, tagger.maxCharacters);
  const { sentences } = await scene.client.tag({ text }, scene);
  if (sentences.length === 0) return invitation(tagger);
  const tokens = sentences.flatMap((sentence) => sentence.tokens);
  const facts = [counted(sentences.length, 'sentence'), counted(tokens.length, 'token')];
  const { length } = sentences.flatMap(({ entities = [] }) => entities);
  if (sentences[0].entities) facts.push(`${fullCount(length)} ${length === 1 ? 'entity' : 'entities'}`);
  const { list, notices } = sentenceList(sentences, text, scene);
  const overLimit =
    text !== draft &&
    notice(
      `This text has ${fullCount(draft.length)} characters, and the page tags only the first ${fullCount(text.length)}. The command halvec tag takes a text of any length.`,
    );
  const legend = note(
    `A dashed tag has less than ${percent(SURE)} confidence.`,
    tokens.some(({ lemma }) => lemma) && ' Under a tag is the lemma, or dictionary form, where it differs.',
  );
  const tagged = html('section', { class: 'card' }, list, notices[1]);
  const aids = [html('section', { class: 'card' }, tagLegend(tokens, tagger.tags), legend), shareText(text)];
  return {
    summary: `Tagged ${facts.join(', ')}.`,
    parts: [
      headline(tagger.name, ...facts),
      overLimit,
      notices[0],
      ...(tokens.length > FEW_TOKENS ? [...aids, tagged] : [tagged, ...aids]),
    ],
  };
}
