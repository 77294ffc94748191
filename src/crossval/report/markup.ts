import { escapeUTF8 } from 'entities';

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
