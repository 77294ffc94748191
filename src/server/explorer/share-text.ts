import { html } from './dom.ts';
import { linkToText } from './draft.ts';
import { button, note } from './view.ts';

/** A button that makes a link to the text, shows it and copies it. */
export function shareText(text: string): HTMLElement {
  const shown = html('div', { 'aria-live': 'polite' });
  const copying = button('Copy a link to this text', async () => {
    const value = linkToText(text);
    const field = html('input', { readonly: '', 'aria-label': 'Link to this text', value });
    // Browsers give no clipboard to a page that came from another machine without TLS.
    const isCopied = await navigator.clipboard?.writeText(value).then(
      () => true,
      () => false,
    );
    const outcome = isCopied ? 'Copied.' : 'Copy it from here.';
    shown.replaceChildren(field, note(`${outcome} Anyone who has this link can read the text.`));
    field.focus();
    field.select();
  });
  return html('div', { class: 'sharing' }, copying, shown);
}
