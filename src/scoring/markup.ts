import { escapeUTF8 } from 'entities/escape';

/** Text that is HTML already. */
export class Markup {
  constructor(readonly source: string) {}
}

export type Content = string | number | Markup | Content[];

function render(content: Content): string {
  if (Array.isArray(content)) return content.map(render).join('');
  return content instanceof Markup ? content.source : escapeUTF8(String(content));
}

/** A template tag that escapes all that is put into it, unless that is markup. */
export const html = (strings: TemplateStringsArray, ...contents: Content[]): Markup =>
  new Markup(String.raw({ raw: strings }, ...contents.map(render)));

const STYLE = html`
:root { color-scheme: light dark; --line: light-dark(#d5d8dc, #41464d); --faint: light-dark(#555d66, #a9b0b8); }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 76rem; margin: 2rem auto; padding: 0 1rem; }
h2 { font-size: 1.15rem; margin: 2.5rem 0 0.25rem; }
p { max-width: 48rem; margin: 0.25rem 0 0.75rem; color: var(--faint); }
.scroll { overflow-x: auto; }
table { font-size: 14px; border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap; }
`;

/** One page that loads nothing and runs nothing. */
export const page = (title: string, style: Markup, content: Markup): string =>
  html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title><style>${STYLE}${style}</style></head>
<body><main>${content}</main></body></html>
`.source;
