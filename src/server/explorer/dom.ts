/** A string child always becomes a text node, so no word can turn into markup. */
export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | undefined>;

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

export const byId = <E extends HTMLElement>(id: string): E => document.getElementById(id) as E;

/** Text for screen readers alone. */
export const spoken = (text: string): HTMLElement => html('span', { class: 'spoken' }, text);

/** A sign for the eye, with the words that a screen reader says in its place. */
export const sign = (shown: string, meaning: string, style: string): HTMLElement =>
  html(
    'span',
    { class: style, title: meaning },
    html('span', { 'aria-hidden': 'true' }, shown),
    spoken(meaning),
  );
