import type { Wiki } from './wiki.ts';

export const en: Wiki = {
  hiddenNamespaces: [],
  templates: {},
};
