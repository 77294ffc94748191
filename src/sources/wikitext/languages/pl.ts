import type { Wiki } from './wiki.ts';

export const pl: Wiki = {
  hiddenNamespaces: ['Plik', 'Grafika', 'Kategoria'],
  templates: {},
};
