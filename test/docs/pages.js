import { readdirSync } from 'node:fs';

export const PAGES = [
  'README.md',
  'CHANGELOG.md',
  'corpora/README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
