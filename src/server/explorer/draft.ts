// The text to tag may be private, so it stays out of the address. It belongs to the tab, and outlives a reload.
const KEY = 'halvec.text';

/** The text, where the browser forbids storage or has no room. */
let unstored: string | undefined;

export function readDraft(): string {
  try {
    return unstored ?? sessionStorage.getItem(KEY) ?? '';
  } catch {
    return '';
  }
}

export function keepDraft(text: string): void {
  try {
    sessionStorage.setItem(KEY, text);
    unstored = undefined;
  } catch {
    unstored = text;
  }
}

/** The only address that holds the text. */
export const linkToText = (text: string): string =>
  new URL(`#${new URLSearchParams({ view: 'tagger', text })}`, location.href).href;

/** Takes over the text of such a link, and clears the address of it. */
export function adoptLinkedText(): void {
  const given = new URLSearchParams(location.hash.slice(1));
  const text = given.get('text');
  if (text === null) return;
  keepDraft(text);
  given.delete('text');
  history.replaceState(history.state, '', `#${given}`);
}
