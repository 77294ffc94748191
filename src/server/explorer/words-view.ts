import { ApiError } from '../../http/client.ts';
import { comparisonView } from './comparison-view.ts';
import { contextsCard } from './contexts-card.ts';
import { html } from './dom.ts';
import { isOneWord, replaceTerm, unwrapped } from './expression.ts';
import { mapCard } from './map.ts';
import { neighborTable, unseenLegend } from './neighbor-table.ts';
import { factsOf, neighborhoodIn } from './neighborhood.ts';
import { hasEach, spaceNamed, titleOf } from './spaces.ts';
import type { State } from './state.ts';
import { unknownWordView } from './unknown-word-view.ts';
import { card, headline, notice, type Scene, type View } from './view.ts';

async function neighborsView(scene: Scene): Promise<View> {
  const {
    served,
    state: { q, space },
  } = scene;
  const { origin, inferred, listed, entries, mapped } = await neighborhoodIn(space, scene);
  const table = neighborTable(scene, { label: 'Nearest words', neighbors: listed, entries });
  return {
    summary: `${listed.length} words nearest to ${q}.`,
    parts: [
      headline(
        origin?.word ?? q,
        served.spaces.length > 1 && `in ${titleOf(served, space)}`,
        ...factsOf(origin),
        inferred && `inferred from the spelling of ${inferred.join(', ')}`,
      ),
      html(
        'div',
        { class: 'cards' },
        card('Nearest words', table, unseenLegend(listed)),
        mapCard(scene, 'Map', mapped),
      ),
      !inferred && spaceNamed(served, space).explains && origin && contextsCard(scene, origin.word),
    ],
  };
}

/** The same scene asking something else. Its links still start from the address. */
const asking = (scene: Scene, changes: Partial<State>): Scene => ({
  ...scene,
  state: { ...scene.state, ...changes },
});

/** An answer in spite of an unknown word, where it is plain what was meant. */
async function recover(scene: Scene, word: string): Promise<View | undefined> {
  const { q, space, compare, infer } = scene.state;
  const bare = replaceTerm(q, word, unwrapped(word) || word);
  if (bare !== q) return wordsView(asking(scene, { q: bare }));
  if (!compare) return infer && isOneWord(word) ? neighborsView(scene) : undefined;
  const pair = [space, compare];
  const having = (await Promise.all(pair.map((name) => hasEach(scene, name, [word])))).flat().indexOf(true);
  if (having < 0) return undefined;
  const {
    summary,
    parts: [heading, ...rest],
  } = await wordsView(asking(scene, { space: pair[having], compare: '' }));
  const lacking = titleOf(scene.served, pair[1 - having]);
  return {
    summary,
    parts: [heading, notice(`${word} is not in ${lacking}, so there is nothing to compare.`), ...rest],
  };
}

/** Turns the refusal of an unknown word into a view. Any other failure goes on. */
const onUnknownWord =
  (viewOf: (word: string, suggestions: string[]) => Promise<View>) =>
  (error: Error): Promise<View> => {
    if (error instanceof ApiError && error.word !== undefined)
      return viewOf(error.word, error.suggestions ?? []);
    throw error;
  };

/** Nothing is inferred until a word has proved unknown, and to be one word. */
export function wordsView(scene: Scene): Promise<View> {
  const advise = (word: string, suggestions: string[]) => unknownWordView(scene, word, suggestions);
  const plain = (scene.state.compare ? comparisonView : neighborsView)(asking(scene, { infer: false }));
  return plain.catch(
    onUnknownWord(
      async (word, suggestions) =>
        (await recover(scene, word).catch(onUnknownWord(advise))) ?? advise(word, suggestions),
    ),
  );
}
