import { ApiError } from '../../http/client.ts';
import { card, chips, headline, note, type Scene, type View } from './view.ts';

export function failureView(error: Error): View {
  return { summary: error.message, parts: [headline('That did not work'), note(error.message)] };
}

/** For an unknown word: its near spellings, each put into the query, and the space that does have it. */
export async function unknownWordView(scene: Scene, error: Error): Promise<View> {
  if (!(error instanceof ApiError) || error.word === undefined) return failureView(error);
  const { word, suggestions = [] } = error;
  const { client, state, link } = scene;
  const shown = [state.space, state.compare].filter(Boolean);
  const found = await Promise.all(shown.map((space) => client.vectors({ words: [word], space }, scene)));
  const lacking = shown.filter((_, index) => !found[index][0]);
  const respelt = suggestions.map((suggestion) => {
    const terms = state.q.split(' ').map((term) => (term === word ? suggestion : term));
    return {
      label: suggestion,
      href: link({ q: terms.includes(suggestion) ? terms.join(' ') : suggestion }),
    };
  });
  const elsewhere = shown
    .filter((space) => !lacking.includes(space))
    .map((space) => ({ label: `Show in ${space} alone`, href: link({ space, compare: '' }) }));
  const problem = `not in ${lacking.join(' or ')}`;
  return {
    summary: `${word} is ${problem}.`,
    parts: [
      headline(word, problem),
      elsewhere.length > 0 && chips(elsewhere),
      (!state.infer || Boolean(state.compare)) &&
        chips([
          {
            label: 'Infer a vector from its spelling',
            href: link({ space: lacking[0] ?? state.space, infer: true, compare: '' }),
          },
        ]),
      respelt.length > 0 ? card('Near spellings', chips(respelt)) : note(error.message),
    ],
  };
}
