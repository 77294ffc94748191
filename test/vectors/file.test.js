import { readdirSync, readFileSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { withVectors } from '../../src/api/load-vectors.ts';
import { exportVectors, loadVectors } from '../../src/index.ts';
import { writeVectorFile } from '../../src/vectors/file.ts';
import { decodeVectors } from '../../src/vectors/layout.ts';
import { browserPages, hasChromium } from '../support/chromium.js';
import { scratchFolder } from '../support/scratch.js';
import { entriesOf, ROYALS, randomTable, tableOf, wordsOf } from './support.js';

const scratch = scratchFolder();

async function save(table, path = scratch.path(), blockRows = table.size) {
  const starts = Array.from({ length: Math.ceil(table.size / blockRows) }, (_, block) => block * blockRows);
  await writeVectorFile(path, {
    ...table,
    rows: starts.map((start) => table.readRows(start, start + blockRows)),
  });
  return path;
}

describe("halvec's own file", () => {
  const labels = {
    frequencies: Float64Array.from({ length: 7003 }, (_, row) => 2 ** 40 - row),
    unseen: Uint8Array.from({ length: 7003 }, (_, row) => row % 2),
    text: { language: 'pl', foldDigits: false, tokenized: true },
    settings: { window: 5 },
  };
  const table = randomTable(7003, 101, 1, labels);
  const queries = ['w0', 'w7002', 'w5 - w6', 'w99', 'w100'];

  test('gives the same table and answers on disk, in memory and from bytes', async () => {
    const path = await save(table);
    const check = (opened) => {
      expect(opened).toMatchObject({ text: labels.text, settings: labels.settings });
      expect(opened.entry('W3')).toEqual({ word: 'w3', frequency: 2 ** 40 - 3, unseen: true });
      expect(opened.neighborsOfEach(queries)).toEqual(table.neighborsOfEach(queries));
    };
    await withVectors(path, {}, check);
    check(await loadVectors(path));
    check(decodeVectors(new Uint8Array(readFileSync(path)).buffer));
  });

  test('has the same bytes however its rows arrive', async () => {
    const [whole, parts] = [await save(table), await save(table, scratch.path(), 13)];
    expect(readFileSync(whole).equals(readFileSync(parts))).toBe(true);
  });

  test.each([1, 2])('of version %i still opens', async (version) => {
    const path = fileURLToPath(new URL(`fixtures/version-${version}.halvec`, import.meta.url));
    const royals = tableOf(ROYALS);
    const check = (opened) => {
      expect(entriesOf(opened)).toEqual(entriesOf(royals));
      expect(opened.entry('PRÍNCIPE')).toEqual({ word: 'príncipe', frequency: 2, unseen: true });
      for (const [word] of ROYALS) {
        expect(wordsOf(opened.neighbors(word, { k: 1 }))).toEqual(wordsOf(royals.neighbors(word, { k: 1 })));
      }
    };
    await withVectors(path, {}, check);
    check(decodeVectors(readFileSync(path)));
  });

  test.each(['wordBytes', 'wordOffsets', 'wordIndex', 'frequencies', 'unseen', 'rows', 'tiles'])(
    'without checksums is refused when the length of %s is wrong',
    async (name) => {
      const whole = readFileSync(new URL('fixtures/version-1.halvec', import.meta.url), 'latin1');
      const damaged = whole.replace(
        new RegExp(`(?<="${name}":{"type":"\\w+","length":)\\d`),
        (digit) => digit - 1 || 2,
      );
      await expect(loadVectors(scratch.file(Buffer.from(damaged, 'latin1')))).rejects.toThrow(
        'does not match',
      );
    },
  );

  test('is refused when cut short, as is a folder without one', async () => {
    const path = await save(table);
    truncateSync(path, 2_000_000);
    await expect(loadVectors(path)).rejects.toThrow('cut short');
    await expect(loadVectors(scratch.root)).rejects.toThrow('holds no vectors');
  });
});

describe('a quantised file', () => {
  const quantise = async (table, options) => {
    const output = `${scratch.path()}.halvec`;
    await exportVectors({ vectors: table, output, quantize: true, ...options });
    return output;
  };

  test.each([
    [4099, 101],
    [5, 3],
  ])('of %i × %i keeps each number to half a step, and is searched exactly', async (size, dimensions) => {
    const table = randomTable(size, dimensions);
    const rows = table.readRows();
    for (const index of rows.keys()) rows[index] *= 10 ** ((Math.floor(index / dimensions) % 9) - 4);
    const path = await quantise(table);
    const loaded = await loadVectors(path);
    const errors = [...table.words].map((word) => {
      const [vector, kept] = [table.vector(word), loaded.vector(word)];
      return (
        Math.max(...vector.map((value, at) => Math.abs(value - kept[at]))) / Math.max(...vector.map(Math.abs))
      );
    });
    expect(Math.max(...errors)).toBeLessThan(1.001 / 254);
    const queries = ['w0', 'w4', 'w1 - w2', 'w2', 'w3'];
    const check = (opened) => {
      expect(opened.readRows(3, 5)).toEqual(loaded.readRows(3, 5));
      expect(opened.neighborsOfEach(queries)).toEqual(loaded.neighborsOfEach(queries));
    };
    await withVectors(path, {}, check);
    check(decodeVectors(readFileSync(path)));
  });

  test('is about a quarter of the size', async () => {
    const table = randomTable(3000, 100);
    expect(statSync(await quantise(table)).size / statSync(await save(table)).size).toBeLessThan(0.27);
  });

  test('of version 2 still opens', async () => {
    const table = await loadVectors(new URL('fixtures/version-2-quantised.halvec', import.meta.url));
    expect(table.entry('PRÍNCIPE')).toEqual({ word: 'príncipe', frequency: 2, unseen: true });
    for (const [word, vector] of ROYALS)
      expect([...table.vector(word)]).toEqual(vector.map((value) => expect.closeTo(value, 2)));
  });

  test("is refused in another tool's format", async () => {
    await expect(quantise(tableOf(ROYALS), { to: 'glove' })).rejects.toThrow('glove cannot hold quantised');
  });
});

describe.skipIf(!hasChromium)('in a browser', () => {
  const open = browserPages();

  test('the file opens, answers and is checked as in Node', async () => {
    const table = randomTable(500, 30);
    const entryPoints = [fileURLToPath(new URL('../../dist/browser.js', import.meta.url))];
    const { outputFiles } = await build({ entryPoints, bundle: true, globalName: 'halvec', write: false });
    const page = await open('about:blank');
    await page.addScriptTag({ content: outputFiles[0].text });
    const bytes = [...readFileSync(await save(table))];
    const search = () =>
      page.evaluate(
        (all) => globalThis.halvec.decodeVectors(Uint8Array.from(all).buffer).neighbors('w1'),
        bytes,
      );
    expect(await search()).toEqual(table.neighbors('w1'));
    bytes[bytes.length >> 1] ^= 1;
    await expect(search()).rejects.toThrow('does not match its checksum');
  });
});

describe('approximate search', () => {
  const queries = Array.from({ length: 500 }, (_, row) =>
    row % 2 ? `w${row}` : `w${row} - w${row + 1} + w${row + 999}`,
  );

  async function recallOf(path, options) {
    const stages = new Set();
    const onProgress = ({ stage }) => stages.add(stage);
    const found = (await loadVectors(path, { approximate: true, onProgress, ...options })).neighborsOfEach(
      queries,
    );
    const wanted = (await loadVectors(path)).neighborsOfEach(queries);
    const hits = wanted.flatMap((list, query) =>
      list.filter(({ word }) => wordsOf(found[query]).includes(word)),
    );
    return { recall: hits.length / (10 * queries.length), stages: [...stages] };
  }

  test('tunes itself, reuses its index, and rebuilds one that is stale or damaged', async () => {
    const path = await save(randomTable(2000, 64, 1));
    const loose = await recallOf(path, { recall: 0.5 });
    expect(loose.stages).toEqual(['indexing', 'tuning']);
    expect(loose.recall).toBeLessThan(0.98);
    expect(await recallOf(path)).toEqual({
      recall: expect.toSatisfy((share) => share >= 0.98),
      stages: ['tuning'],
    });
    expect((await recallOf(path)).stages).toEqual([]);

    await save(randomTable(2000, 64, 2), path);
    expect((await recallOf(path)).recall).toBeGreaterThanOrEqual(0.98);
    const graphs = readdirSync(`${path}.hnsw`).filter((name) => name.endsWith('.graph'));
    expect(graphs).toHaveLength(1);
    truncateSync(join(`${path}.hnsw`, graphs[0]), 1000);
    expect((await recallOf(path)).stages).toEqual(['indexing']);
  });

  test('gives the other two of three words', async () => {
    const table = await loadVectors(await save(randomTable(3, 4)), { approximate: true });
    expect(wordsOf(table.neighbors('w0')).sort()).toEqual(['w1', 'w2']);
  });
});
