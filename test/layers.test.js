import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from './support/scratch.js';

const scratch = scratchFolder();
const LAYERS = [...readFileSync('docs/architecture.md', 'utf8').matchAll(/^\| `(\w+)\/` \|/gm)].map(
  ([, name]) => name,
);
const WAYS = [
  "import { a } from '%';",
  "import type { B } from '%';",
  "export * from '%';",
  "await import('%');",
];

test('the architecture lists every folder', () => {
  expect(LAYERS.toSorted()).toEqual(
    readdirSync('src')
      .filter((name) => !name.includes('.'))
      .sort(),
  );
});

test('the linter refuses every import against the order of the layers, and no other', () => {
  const { overrides } = JSON.parse(readFileSync('biome.json', 'utf8'));
  scratch.file(JSON.stringify({ overrides, linter: { rules: { recommended: false } } }), 'biome.json');
  const targets = [...LAYERS.map((layer) => `${layer}/module.ts`), 'index.ts', 'browser.ts'];
  const lines = targets.flatMap((target) => WAYS.map((way) => way.replace('%', `../${target}`)));
  const wanted = LAYERS.flatMap((layer, place) => {
    scratch.file(lines.join('\n'), `src/${layer}/module.ts`);
    return lines.slice((place + 1) * WAYS.length).map((line) => `${layer}: ${line}`);
  });
  const args = [
    resolve('node_modules/@biomejs/biome/bin/biome'),
    'lint',
    '--reporter=github',
    '--max-diagnostics=none',
  ];
  const { stdout } = spawnSync(process.execPath, args, { cwd: scratch.root, encoding: 'utf8' });
  const refused = [...stdout.matchAll(/noRestrictedImports,file=.*?(\w+)[\\/]module\.ts,line=(\d+)/g)].map(
    ([, layer, line]) => `${layer}: ${lines[line - 1]}`,
  );
  expect(refused.sort()).toEqual(wanted.sort());
});
