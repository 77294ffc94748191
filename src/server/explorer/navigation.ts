// Moves between addresses, and brings the reader back to the place where they left each.
import { byId } from './dom.ts';

export interface Place {
  top: number;
  /** The link that had the focus: its address, and which of the links to that address it is. */
  link?: { href: string; nth: number };
}

const result = byId('result');
const places = new Map<number, Place>();
/** The entry of the history that is on show. */
let shown: number | undefined;

const hrefOf = (element: Element | null): string => element?.getAttribute('href') ?? '';
const linksTo = (href: string): HTMLElement[] =>
  [...result.querySelectorAll('a')].filter((link) => hrefOf(link) === href);

function presentPlace(): Place {
  const href = hrefOf(document.activeElement);
  const nth = linksTo(href).indexOf(document.activeElement as HTMLElement);
  return { top: scrollY, link: nth < 0 ? undefined : { href, nth } };
}

/** Notes the place in what is on show and, if the history has moved on, returns the place left in its entry. */
export function changeEntry(): Place | undefined {
  if (history.state === null) history.replaceState(Math.random(), '');
  if (shown === history.state) return undefined;
  // An entry that was left before its view came has no place of its own.
  if (shown !== undefined && result.ariaBusy !== 'true') places.set(shown, presentPlace());
  shown = history.state;
  return places.get(history.state) ?? { top: 0 };
}

/** Cards and maps fill in late, so the place is sought after each change, until the reader takes over. */
export function returnTo({ top, link }: Place, signal: AbortSignal): void {
  function seek(): void {
    if (link) linksTo(link.href)[link.nth]?.focus({ preventScroll: true });
    scrollTo({ top });
  }
  seek();
  if (top === 0 && !link) return;
  const observer = new MutationObserver(seek);
  observer.observe(result, { childList: true, subtree: true });
  const stop = () => observer.disconnect();
  signal.addEventListener('abort', stop);
  for (const type of ['wheel', 'pointerdown', 'keydown', 'resize'])
    addEventListener(type, stop, { signal, passive: true });
}

/** Calls `render` whenever the address changes, and returns the function that changes it. */
export function connectNavigation(render: () => void): (address: string) => void {
  function navigate(address: string): void {
    if (address !== (location.hash || '#')) history.pushState(null, '', address);
    render();
  }
  history.scrollRestoration = 'manual';
  addEventListener('popstate', render);
  // A page that Back brings out of the browser's cache may show an older text.
  addEventListener('pageshow', ({ persisted }) => persisted && render());
  // Left to the browser, a link to "#" would scroll to the top before the place is noted.
  addEventListener('click', (event) => {
    const address = hrefOf((event.target as Element).closest('a'));
    if (!address.startsWith('#') || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(address);
  });
  return navigate;
}
