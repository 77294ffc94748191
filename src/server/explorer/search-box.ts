import { byId, html } from './dom.ts';
import { type Span, termAt } from './expression.ts';
import { fullCount } from './figures.ts';

export interface SearchBoxOptions {
  complete(prefix: string, signal: AbortSignal): Promise<{ word: string; frequency?: number }[]>;
  search(): void;
}

/** Makes the search field a combobox, with the keys that WAI-ARIA prescribes for one. */
export function connectSearchBox({ complete, search }: SearchBoxOptions): void {
  const input = byId<HTMLInputElement>('query');
  const list = byId('completions');
  let choices: string[] = [];
  /** The term that the choices would replace. */
  let term: Span = { start: 0, end: 0 };
  let active = -1;
  let asking = new AbortController();

  function highlight(index: number): void {
    active = index;
    for (const [at, option] of [...list.children].entries()) option.ariaSelected = String(at === index);
    if (index < 0) input.removeAttribute('aria-activedescendant');
    else input.setAttribute('aria-activedescendant', list.children[index].id);
  }

  function offer(words: { word: string; frequency?: number }[]): void {
    choices = words.map(({ word }) => word);
    const options = words.map(({ word, frequency }, index) => {
      const count = frequency !== undefined && html('small', { 'aria-hidden': 'true' }, fullCount(frequency));
      const option = html('div', { role: 'option', id: `completion-${index}` }, html('bdi', {}, word), count);
      option.onclick = () => choose(word);
      return option;
    });
    list.replaceChildren(...options);
    list.hidden = words.length === 0;
    input.ariaExpanded = String(!list.hidden);
    highlight(-1);
  }

  function close(): void {
    asking.abort();
    offer([]);
  }

  function submit(): void {
    close();
    search();
  }

  /** Only the last term starts a search: whoever completes an earlier one is still writing. */
  function choose(word: string): void {
    const isLast = !input.value.slice(term.end).trim();
    input.setRangeText(word, term.start, term.end, 'end');
    if (isLast) submit();
    else close();
  }

  function suggest(): void {
    term = termAt(input.value, input.selectionStart ?? input.value.length);
    const prefix = input.value.slice(term.start, term.end);
    highlight(-1);
    asking.abort();
    asking = new AbortController();
    const { signal } = asking;
    if (!prefix) close();
    // A failure here is left for the search itself to report.
    else complete(prefix, signal).then(offer, () => signal.aborted || close());
  }

  input.oninput = suggest;
  input.onblur = close;
  // Keeps the focus in the field, which would otherwise close the list before a click lands.
  list.onmousedown = (event) => event.preventDefault();
  input.onkeydown = (event) => {
    if (event.isComposing) return;
    if (event.key === 'Enter' && active >= 0) choose(choices[active]);
    else if (event.key === 'Enter') submit();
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
