import { createClient } from '../../http/client.ts';
import { connectControls } from './controls.ts';
import { byId } from './dom.ts';
import { adoptLinkedText } from './draft.ts';
import { changeEntry, connectNavigation, returnTo } from './navigation.ts';
import { startView } from './start-view.ts';
import { addressOf, readState, type Served } from './state.ts';
import { taggerView } from './tagger-view.ts';
import type { Scene, View } from './view.ts';
import { failureView, waitingView, whenOverdue } from './waiting.ts';
import { wordsView } from './words-view.ts';

const client = createClient(new URL('.', location.href));
const result = byId('result');
const showControls = connectControls(connectNavigation(render), render);
let known: Served | undefined;
let current = new AbortController();

/** A server that was started again may serve something else. */
function retry(): void {
  known = undefined;
  render();
}

async function viewOfAddress(signal: AbortSignal): Promise<View> {
  known ??= await client.info({}, { signal });
  const served = known;
  const state = readState(served);
  const link: Scene['link'] = (changes) => addressOf({ ...state, ...changes }, served);
  const scene: Scene = { client, served, state, link, signal, retry };
  showControls(scene);
  if (state.view === 'tagger') return taggerView(scene);
  return state.q ? wordsView(scene) : startView(scene);
}

function show({ summary, parts }: View): void {
  // The link that was followed is about to vanish, and the focus must not go with it.
  const wasWalking = result.contains(document.activeElement);
  result.replaceChildren(...parts.flatMap((part) => part || []));
  result.ariaBusy = 'false';
  byId('status').textContent = summary;
  if (wasWalking) result.querySelector('h1')?.focus();
}

async function render(): Promise<void> {
  current.abort();
  current = new AbortController();
  const { signal } = current;
  adoptLinkedText();
  const place = changeEntry();
  result.ariaBusy = 'true';
  const coming = viewOfAddress(signal).catch((error) => failureView(error, retry));
  const view = await whenOverdue('view', coming, () => signal.aborted || show(waitingView(retry)));
  if (signal.aborted) return;
  show(view);
  if (place) returnTo(place, signal);
}

/** Lights a word up wherever it appears: in the tables, on the line between them and on the maps. */
function light({ target }: Event): void {
  const word = (target as Element).closest('[data-word]')?.getAttribute('data-word');
  for (const element of result.querySelectorAll('[data-word]')) {
    element.classList.toggle('lit', element.getAttribute('data-word') === word);
  }
}

for (const type of ['pointerover', 'pointerleave', 'focusin']) result.addEventListener(type, light);
render();
