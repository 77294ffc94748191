import { byId, html } from './dom.ts';
import { fullCount } from './figures.ts';

export interface SearchBoxOptions {
  complete(prefix: string, signal: AbortSignal): Promise<{ word: string; frequency?: number }[]>;
  search(query: string): void;
}

/** In an expression, only the term after the last operator is completed. */
const BEFORE_LAST_TERM = /^(?:.*\s[+-]\s)?\s*/s;

/** Makes the search field a combobox, with the keys that WAI-ARIA prescribes for one. */
export function connectSearchBox({ complete, search }: SearchBoxOptions): void {
  const input = byId<HTMLInputElement>('query');
  const list = byId('completions');
  let choices: string[] = [];
  let active = -1;
  let asking = new AbortController();

  function highlight(index: number): void {
    active = index;
    for (const [at, option] of [...list.children].entries()) option.ariaSelected = String(at === index);
    if (index < 0) input.removeAttribute('aria-activedescendant');
    else input.setAttribute('aria-activedescendant', list.children[index].id);
  }

  function offer(head: string, words: { word: string; frequency?: number }[]): void {
    choices = words.map(({ word }) => head + word);
    const options = words.map(({ word, frequency }, index) => {
      const count = frequency !== undefined && html('small', { 'aria-hidden': 'true' }, fullCount(frequency));
      const option = html('div', { role: 'option', id: `completion-${index}` }, html('bdi', {}, word), count);
      option.onclick = () => submit(choices[index]);
      return option;
    });
    list.replaceChildren(...options);
    list.hidden = words.length === 0;
    input.ariaExpanded = String(!list.hidden);
    highlight(-1);
  }

  function close(): void {
    asking.abort();
    offer('', []);
  }

  function submit(query: string): void {
    close();
    input.value = query;
    search(query.trim());
  }

  function suggest(): void {
    const head = BEFORE_LAST_TERM.exec(input.value)?.[0] ?? '';
    const prefix = input.value.slice(head.length);
    highlight(-1);
    asking.abort();
    asking = new AbortController();
    const { signal } = asking;
    if (!prefix) close();
    // A failure here is left for the search itself to report.
    else
      complete(prefix, signal).then(
        (words) => offer(head, words),
        () => signal.aborted || close(),
      );
  }

  input.oninput = suggest;
  input.onblur = close;
  // Keeps the focus in the field, which would otherwise close the list before a click lands.
  list.onmousedown = (event) => event.preventDefault();
  input.onkeydown = (event) => {
    if (event.isComposing) return;
    if (event.key === 'Enter') submit(choices[active] ?? input.value);
    else if (event.key === 'Escape') close();
    else if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
    else if (list.hidden) suggest();
    else if (event.key === 'ArrowDown') highlight((active + 1) % choices.length);
    else highlight((active <= 0 ? choices.length : active) - 1);
    event.preventDefault();
  };
  document.addEventListener('keydown', (event) => {
    const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
    if (event.key !== '/' || isTyping || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    input.focus();
    input.select();
  });
}
