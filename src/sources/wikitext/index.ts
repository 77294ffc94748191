import { common } from './languages/common.ts';
import { en } from './languages/en.ts';
import { pl } from './languages/pl.ts';
import { pt } from './languages/pt.ts';
import type { Wiki } from './languages/wiki.ts';
import { normalizeName } from './links.ts';
import { type OnHole, Stripper } from './stripper.ts';
import { Templates } from './templates.ts';

export interface StripperOptions {
  /** Decides between templates that share a name across wikis. */
  language: string;
  /** The wiki's own names for the file namespace, from `<siteinfo>`. */
  fileNames?: readonly string[];
  categoryNames?: readonly string[];
}

/** Turns a page's wikitext into its prose, a paragraph a line. */
export type Strip = (wikitext: string, onHole?: OnHole) => string;

const WIKIS = new Map<string, Wiki>(Object.entries({ en, pl, pt }));

/** A stripper reuses its buffers, so make one for many pages. */
export function createStripper(options: StripperOptions): Strip {
  const { language, fileNames = [], categoryNames = [] } = options;
  const local = WIKIS.get(language.toLowerCase().split(/[-_]/)[0]);
  // Pages get copied between wikis and exported under the wrong header, so the other tables serve too.
  const wikis = [common, ...WIKIS.values(), ...(local ? [local] : [])];
  const namespaces = [...wikis.flatMap((wiki) => wiki.hiddenNamespaces), ...fileNames, ...categoryNames];
  const templates = new Templates(...wikis.map((wiki) => wiki.templates), local?.localTemplates ?? {});
  const stripper = new Stripper(templates, new Set(namespaces.map(normalizeName)));
  return (wikitext, onHole) => stripper.strip(wikitext, onHole);
}

const REDIRECT = /^\s*#(?:REDIRECT|REDIRECIONAMENTO|PATRZ|PRZEKIERUJ|TAM)\s*(?::\s*)?\[\[/i;

/** For dumps whose pages lack the `<redirect>` element. */
export const isRedirect = (wikitext: string): boolean => REDIRECT.test(wikitext);
