import type { Wiki } from './wiki.ts';

/** What holds on every wiki: MediaWiki's own names, and templates that most have copied. */
export const common: Wiki = {
  hiddenNamespaces: ['File', 'Image', 'Category'],
  templates: {
    'formatnum:|nowrap|nobr|small|smaller|big|sc|smallcaps|abbr|lang-*': '{1}',
    lang: '{2}',
    nbsp: ' ',
    ndash: '–',
    mdash: '—',
    "'": "'",
    '=': '=',
  },
};
