import { html } from './dom.ts';
import { EXAMPLES } from './examples.ts';
import { termsOf } from './expression.ts';
import { fullCount, percent } from './figures.ts';
import { hasEach, spaceNamed, titleOf } from './spaces.ts';
import { card, chips, headline, note, type Scene, textLink, type View, wordChips } from './view.ts';
import { later } from './waiting.ts';

const SUGGESTIONS = 20;
/** The very commonest words are articles and punctuation, which make dull places to start. */
const COMMONEST = 200;
const PAGE = 100;

const PURPOSE =
  'Words that are used alike have vectors that lie close together. Search for a word to see its nearest words';

/** The first answer for a pair of spaces takes a while, so the card fills in later. */
function movedCard(scene: Scene): HTMLElement {
  const { space: before, compare: after } = scene.state;
  const parts = scene.client.moved({ before, after }, scene).then(({ moved, comparedWords, meanOverlap }) => [
    note(
      `The ${fullCount(comparedWords)} commonest words keep ${percent(meanOverlap)} of their neighbours. These changed most.`,
    ),
    wordChips(
      scene,
      moved.map(({ word }) => word),
    ),
  ]);
  return card(
    `Moved most in ${titleOf(scene.served, after)}`,
    later(scene, 'Comparing the two spaces…', parts),
  );
}

function comparingCard({ served, state, link }: Scene): HTMLElement | false {
  const links = served.spaces
    .filter(({ name }) => name !== state.space)
    .map(({ name }) => ({ label: titleOf(served, name), href: link({ compare: name }) }));
  return (
    links.length > 0 && card('Compare with', note('See which words moved most, and where to.'), chips(links))
  );
}

/** An expression that this space can answer: a known analogy, or else the sum of two common words. */
async function exampleIn(scene: Scene, common: string[]): Promise<string> {
  const { space } = scene.state;
  const own = EXAMPLES[spaceNamed(scene.served, space).text?.language ?? ''];
  for (const { expression } of own ? [own] : Object.values(EXAMPLES)) {
    if ((await hasEach(scene, space, termsOf(expression))).every(Boolean)) return expression;
  }
  return common.slice(0, 2).join(' + ');
}

export async function startView(scene: Scene): Promise<View> {
  const { space, compare } = scene.state;
  const { words, dimensions } = spaceNamed(scene.served, space);
  const start = words > COMMONEST + PAGE ? COMMONEST : 0;
  const entries = await scene.client.words({ space, start, count: PAGE }, scene);
  const common = entries.map(({ word }) => word).filter((word) => /^\p{L}/u.test(word));
  const example = await exampleIn(scene, common);
  const invitation = example
    ? [', or add and subtract words, as in ', textLink({ label: example, href: scene.link({ q: example }) })]
    : [];
  return {
    summary: '',
    parts: [
      headline('Explore word vectors', space, `${fullCount(words)} words`, `${dimensions} dimensions`),
      html('p', {}, PURPOSE, ...invitation, '.'),
      html(
        'div',
        { class: 'cards' },
        card('Common words', wordChips(scene, common.slice(0, SUGGESTIONS))),
        compare ? movedCard(scene) : comparingCard(scene),
      ),
    ],
  };
}
