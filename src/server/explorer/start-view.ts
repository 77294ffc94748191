import { html } from './dom.ts';
import { fullCount, percent } from './figures.ts';
import { card, headline, note, type Scene, type View, wordChips } from './view.ts';

const SUGGESTIONS = 20;
/** The very commonest words are articles and punctuation, which make dull places to start. */
const COMMONEST = 200;
const PAGE = 100;

/** The first answer for a pair of spaces takes a while, so the card fills in later. */
function movedCard(scene: Scene): HTMLElement {
  const { space: before, compare: after } = scene.state;
  const waiting = note('Comparing the two spaces…');
  scene.client.moved({ before, after }, scene).then(
    ({ moved, comparedWords, meanOverlap }) =>
      waiting.replaceWith(
        note(
          `The ${fullCount(comparedWords)} commonest words keep ${percent(meanOverlap)} of their neighbours. These keep fewest.`,
        ),
        wordChips(
          scene,
          moved.map(({ word }) => word),
        ),
      ),
    (error: Error) => waiting.replaceChildren(error.message),
  );
  return card(`Moved most in ${after}`, waiting);
}

export async function startView(scene: Scene): Promise<View> {
  const { space, compare } = scene.state;
  const [{ words, dimensions }] = scene.served.spaces.filter(({ name }) => name === space);
  const start = words > COMMONEST + PAGE ? COMMONEST : 0;
  const entries = await scene.client.words({ space, start, count: PAGE }, scene);
  const suggested = entries.map(({ word }) => word).filter((word) => /^\p{L}/u.test(word));
  const hint = note(
    'Pick one, or search for a word or an expression such as ',
    html('i', {}, 'a - b + c'),
    '.',
  );
  return {
    summary: '',
    parts: [
      headline(space, `${fullCount(words)} words`, `${dimensions} dimensions`),
      html(
        'div',
        { class: 'cards' },
        card('Common words', hint, wordChips(scene, suggested.slice(0, SUGGESTIONS))),
        compare && movedCard(scene),
      ),
    ],
  };
}
