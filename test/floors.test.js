// Results are the same in every run, so each floor lies less than half a point below today's figure.
// Raise it with any change that raises the figure.
import { beforeAll, describe, expect, test } from 'vitest';
import { build, evaluate, score, train } from '../src/index.ts';
import { dataPath, hasData } from './support/data.js';
import { scratchFolder } from './support/scratch.js';

const scratch = scratchFolder();
const bosque = (part) => dataPath(`tagged/ud/pt_bosque-ud-${part}.conllu`);

describe.skipIf(!hasData)('on real text', () => {
  let vectors;

  beforeAll(async () => {
    vectors = scratch.path();
    await build({ inputs: [dataPath('text/pt/machado.txt')], output: vectors });
  });

  test('the default vectors put words of one tag together', async () => {
    const { purity } = await evaluate({ vectors, purity: [bosque('dev')] });
    expect(purity[0].purity).toBeGreaterThan(0.651);
  });

  // The small part trains and the large one tests, for speed and a steady figure.
  test('the default tagger tags new sentences and new words well', async () => {
    const output = scratch.path();
    const { language } = await train({ inputs: [bosque('dev')], output, vectors, epochs: 8, threads: 1 });
    const [{ accuracy, unknown }] = (await score({ gold: bosque('train'), systems: [output] })).systems;
    expect(language).toBe('pt');
    expect(accuracy).toBeGreaterThan(0.951);
    expect(unknown).toBeGreaterThan(0.899);
  });
});
