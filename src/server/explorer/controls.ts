// The form above the results: it writes to the address, and is filled from it.
import type { Client } from '../../http/client.ts';
import { byId, html } from './dom.ts';
import { keepDraft, readDraft } from './draft.ts';
import { connectSearchBox } from './search-box.ts';
import { addressOf, COUNTS, readState, type Served, type State } from './state.ts';
import type { Scene } from './view.ts';

const COMPLETIONS = 8;
const TYPING_PAUSE_MILLISECONDS = 200;

const select = (id: string): HTMLSelectElement => byId(id);
const textArea = byId<HTMLTextAreaElement>('text');

export function connectControls(client: Client, served: Served, render: () => void): void {
  function go(changes: Partial<State>): void {
    const address = addressOf({ ...readState(served), ...changes }, served);
    if (address !== (location.hash || '#')) history.pushState(null, '', address);
    render();
  }
  const spaceOptions = () => served.spaces.map(({ name }) => new Option(name, name));
  select('space').append(...spaceOptions());
  select('compare').append(new Option('Nothing', ''), ...spaceOptions());
  select('k').append(...COUNTS.map((count) => new Option(String(count))));
  for (const id of ['space', 'compare'])
    (select(id).parentElement as HTMLElement).hidden = served.spaces.length < 2;
  if (served.tagger && served.spaces.length > 0) {
    byId('views').append(
      html('a', { id: 'view-words' }, 'Words'),
      html('a', { id: 'view-tagger' }, 'Tagger'),
    );
  }

  select('space').onchange = () => {
    const { space: former, compare } = readState(served);
    const space = select('space').value;
    go({ space, compare: space === compare ? former : compare });
  };
  select('compare').onchange = () => go({ compare: select('compare').value });
  select('k').onchange = () => go({ k: Number(select('k').value) });
  let pause: number | undefined;
  textArea.oninput = () => {
    keepDraft(textArea.value);
    clearTimeout(pause);
    pause = window.setTimeout(
      () => readState(served).view === 'tagger' && render(),
      TYPING_PAUSE_MILLISECONDS,
    );
  };
  connectSearchBox({
    complete: (prefix, signal) =>
      client.complete({ prefix, k: COMPLETIONS, space: readState(served).space }, { signal }),
    search: (q) => go({ q, infer: false }),
  });
}

export function showState({ state, link }: Scene): void {
  const { view, q, space, compare, k } = state;
  const text = readDraft();
  document.title = [view === 'tagger' ? 'Tagger' : q, 'halvec'].filter(Boolean).join(' · ');
  byId('search').hidden = view !== 'words';
  byId('tagging').hidden = view !== 'tagger';
  byId<HTMLInputElement>('query').value = q;
  // Setting it again would move the caret and end the undo history.
  if (textArea.value !== text) textArea.value = text;
  select('space').value = space;
  select('compare').value = compare;
  select('k').value = String(k);
  for (const option of select('compare').options) option.disabled = option.value === space;
  for (const name of ['words', 'tagger'] as const) {
    const tab = byId<HTMLAnchorElement>(`view-${name}`);
    if (!tab) continue;
    tab.href = link({ view: name });
    tab.ariaCurrent = name === view ? 'page' : null;
  }
}
