import { createClient } from '../../http/client.ts';
import { connectControls, showState } from './controls.ts';
import { byId } from './dom.ts';
import { adoptLinkedText } from './draft.ts';
import { failureView, unknownWordView } from './failure-view.ts';
import { startView } from './start-view.ts';
import { addressOf, readState, type Served } from './state.ts';
import { taggerView } from './tagger-view.ts';
import type { Scene, View } from './view.ts';
import { comparisonView, neighborsView } from './words-view.ts';

const client = createClient(new URL('.', location.href));
const result = byId('result');

function viewOf(scene: Scene): Promise<View> {
  const { view, q, compare } = scene.state;
  if (view === 'tagger') return taggerView(scene);
  if (!q) return startView(scene);
  return (compare ? comparisonView : neighborsView)(scene).catch((error) => unknownWordView(scene, error));
}

function show({ summary, parts }: View): void {
  // The link that was followed is about to vanish, and the focus must not go with it.
  const wasWalking = result.contains(document.activeElement);
  result.replaceChildren(...parts.flatMap((part) => part || []));
  result.ariaBusy = 'false';
  byId('status').textContent = summary;
  if (wasWalking) result.querySelector('h1')?.focus();
}

/** Lights a word up wherever it appears: in the tables, on the line between them and on the maps. */
function light({ target }: Event): void {
  const word = (target as Element).closest('[data-word]')?.getAttribute('data-word');
  for (const element of result.querySelectorAll('[data-word]')) {
    element.classList.toggle('lit', element.getAttribute('data-word') === word);
  }
}

function start(served: Served): void {
  let current = new AbortController();
  async function render(): Promise<void> {
    current.abort();
    current = new AbortController();
    adoptLinkedText();
    const state = readState(served);
    const link: Scene['link'] = (changes) => addressOf({ ...state, ...changes }, served);
    const scene: Scene = { client, served, state, link, signal: current.signal };
    showState(scene);
    result.ariaBusy = 'true';
    const view = await viewOf(scene).catch(failureView);
    if (!scene.signal.aborted) show(view);
  }
  connectControls(client, served, render);
  for (const type of ['pointerover', 'pointerleave', 'focusin']) result.addEventListener(type, light);
  addEventListener('hashchange', render);
  // A page that Back brings out of the browser's cache may show an older text.
  addEventListener('pageshow', ({ persisted }) => persisted && render());
  render();
}

client.info().then(start, (error) => show(failureView(error)));
