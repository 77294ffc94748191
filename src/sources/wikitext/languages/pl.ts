import type { Wiki } from './wiki.ts';

export const pl: Wiki = {
  hiddenNamespaces: ['Plik', 'Grafika', 'Kategoria'],
  templates: {
    'link-interwiki': '{tekst|pl|1}',
    'j|k': '{1}',
    cytat: '\n{treść|1}\n',
  },
};
