import type { Wiki } from './wiki.ts';

export const pt: Wiki = {
  hiddenNamespaces: ['Ficheiro', 'Arquivo', 'Imagem', 'Categoria'],
  templates: { fmtn: '{1} {2?}', séc: 'século {1}' },
};
