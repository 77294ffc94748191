// The form above the results: it writes to the address, and is filled from it.
import { byId, html } from './dom.ts';
import { keepDraft, readDraft } from './draft.ts';
import { connectSearchBox } from './search-box.ts';
import { COUNTS, type Served, type State } from './state.ts';
import type { Scene } from './view.ts';

const COMPLETIONS = 8;
const TYPING_PAUSE_MILLISECONDS = 200;
const TABS = { words: 'Words', tagger: 'Tagger' };

const select = (id: string): HTMLSelectElement => byId(id);
const query = byId<HTMLInputElement>('query');
const textArea = byId<HTMLTextAreaElement>('text');

function offerChoices(served: Served): void {
  const spaceOptions = () => served.spaces.map(({ name }) => new Option(name, name));
  select('space').replaceChildren(...spaceOptions());
  select('compare').replaceChildren(new Option('Nothing', ''), ...spaceOptions());
  select('k').replaceChildren(...COUNTS.map((count) => new Option(String(count))));
  for (const id of ['space', 'compare'])
    (select(id).parentElement as HTMLElement).hidden = served.spaces.length < 2;
  const tabs = served.tagger && served.spaces.length > 0 ? Object.entries(TABS) : [];
  byId('views').replaceChildren(...tabs.map(([view, label]) => html('a', { 'data-view': view }, label)));
}

function showState({ state, link }: Scene): void {
  const { view, q, space, compare, k } = state;
  const text = readDraft();
  document.title = [view === 'tagger' ? 'Tagger' : q, 'halvec'].filter(Boolean).join(' · ');
  byId('search').hidden = view !== 'words';
  byId('tagging').hidden = view !== 'tagger';
  query.value = q;
  // Setting it again would move the caret and end the undo history.
  if (textArea.value !== text) textArea.value = text;
  select('space').value = space;
  select('compare').value = compare;
  select('k').value = String(k);
  for (const option of select('compare').options) option.disabled = option.value === space;
  for (const tab of byId('views').querySelectorAll('a')) {
    tab.href = link({ view: tab.dataset.view as State['view'] });
    tab.ariaCurrent = tab.dataset.view === view ? 'page' : null;
  }
}

/** Returns the function that shows a scene in the controls. They are hidden until its first call. */
export function connectControls(
  navigate: (address: string) => void,
  render: () => void,
): (scene: Scene) => void {
  let scene: Scene;
  /** Whatever else changes, what stands in the search field is what is asked for. */
  function go(changes: Partial<State>): void {
    const q = query.value.trim();
    navigate(scene.link({ q, infer: scene.state.infer && q === scene.state.q, ...changes }));
  }
  select('space').onchange = () => {
    const { space: former, compare } = scene.state;
    const space = select('space').value;
    go({ space, compare: space === compare ? former : compare });
  };
  select('compare').onchange = () => go({ compare: select('compare').value });
  select('k').onchange = () => go({ k: Number(select('k').value) });
  let pause: number | undefined;
  textArea.oninput = () => {
    keepDraft(textArea.value);
    clearTimeout(pause);
    pause = window.setTimeout(() => scene.state.view === 'tagger' && render(), TYPING_PAUSE_MILLISECONDS);
  };
  connectSearchBox({
    complete: (prefix, signal) =>
      scene.client.complete({ prefix, k: COMPLETIONS, space: scene.state.space }, { signal }),
    search: () => go({ infer: false }),
  });
  return (next) => {
    if (next.served !== scene?.served) offerChoices(next.served);
    scene = next;
    showState(scene);
  };
}
