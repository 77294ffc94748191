import type { Client } from '../../http/client.ts';
import { type Child, html } from './dom.ts';
import type { Served, State } from './state.ts';

/** What a view is drawn from. Its signal fires when another takes its place. */
export interface Scene {
  client: Client;
  served: Served;
  state: State;
  signal: AbortSignal;
  /** The address of the present state with some changes. */
  link(changes: Partial<State>): string;
  /** Asks the server for everything again. */
  retry(): void;
}

export interface View {
  /** One sentence, for screen readers. */
  summary: string;
  parts: Child[];
}

export const note = (...children: Child[]): HTMLElement => html('p', { class: 'note' }, ...children);

/** Something that the reader must not miss, perhaps with a way on. */
export const notice = (text: string, action?: Child): HTMLElement =>
  html('p', { class: 'notice' }, html('span', {}, text), action);

export const headline = (title: string, ...facts: (string | false | undefined)[]): HTMLElement =>
  html(
    'div',
    { class: 'headline' },
    html('h1', { tabindex: -1, dir: 'auto' }, title),
    note(facts.filter(Boolean).join(' · ')),
  );

export const card = (title: string, ...children: Child[]): HTMLElement =>
  html('section', { class: 'card' }, html('h2', {}, title), ...children);

export interface Link {
  label: string;
  href: string;
}

export const textLink = ({ label, href }: Link): HTMLElement => html('a', { href, class: 'link' }, label);

export function button(label: string, onclick: () => void): HTMLElement {
  return Object.assign(html('button', { type: 'button' }, label), { onclick });
}

export function chips(links: Link[]): HTMLElement {
  const items = links.map(({ label, href }) => html('li', {}, html('a', { href, dir: 'auto' }, label)));
  return html('ul', { class: 'chips' }, ...items);
}

export const wordChips = ({ link }: Scene, words: string[]): HTMLElement =>
  chips(words.map((word) => ({ label: word, href: link({ q: word, infer: false }) })));
