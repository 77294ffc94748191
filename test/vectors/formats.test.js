import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { exportVectors, loadVectors } from '../../src/index.ts';
import { readDecimals, writeDecimal } from '../../src/vectors/formats/decimal.ts';
import { run } from '../sources/writers.js';
import { scratchFolder } from '../support/scratch.js';
import { entriesOf, randomTable, tableOf } from './support.js';

const scratch = scratchFolder();
const read = async (contents, options) => entriesOf(await loadVectors(scratch.file(contents), options));
const float = fc.float({ noNaN: true, noDefaultInfinity: true });
const floats = (...values) => Buffer.from(Float32Array.from(values).buffer);
const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part, 'latin1')));

async function saved(vectors, to, options) {
  const output = join(scratch.path(), to === 'npy' ? 'table.npy' : 'table');
  await exportVectors({ vectors, output, to, ...options });
  return output;
}

test('a number is written briefly, and read back as itself', () => {
  const target = Buffer.alloc(64);
  const usual = fc.integer().map((value) => Math.fround(value / 2 ** 30));
  fc.assert(
    fc.property(fc.oneof(float, usual), (value) => {
      const written = target.toString('latin1', 0, writeDecimal(value, target, 0));
      expect(Math.fround(Number(written))).toBe(value);
      const parsed = Float32Array.of(value);
      readDecimals(Buffer.from(` ${written}\n`), 0, 0x20, parsed, 0, 1);
      expect(parsed[0]).toBe(value);
    }),
    { numRuns: 5000 },
  );
  const written = [0.418, -1, 0, 12345.5].map((value) =>
    target.toString('latin1', 0, writeDecimal(Math.fround(value), target, 0)),
  );
  expect(written).toEqual(['0.418', '-1.0', '0', '12345.5']);
});

describe.each([
  'word2vec',
  'word2vec-binary',
  'glove',
  'fasttext',
  'semanticvectors',
  'semanticvectors-binary',
  'npy',
  'halvec',
])('%s', (format) => {
  test('is recognised, and keeps any words and numbers', async () => {
    const word = fc.oneof(
      fc.constantFrom('__proto__', '<b>', 'a\u00a0b', '-1', 'NaN', 'x'.repeat(200)),
      fc.stringMatching(/^[!-{à-ž]{1,8}$/),
    );
    const entries = fc.integer({ min: 2, max: 9 }).chain((length) =>
      fc.uniqueArray(fc.tuple(word, fc.array(float, { minLength: length, maxLength: length })), {
        minLength: 1,
        selector: ([key]) => key,
      }),
    );
    await fc.assert(
      fc.asyncProperty(entries, async (wanted) => {
        expect(entriesOf(await loadVectors(await saved(tableOf(wanted), format)))).toEqual(wanted);
      }),
      { numRuns: 30 },
    );
  });

  test('reads across blocks, compressed too, and names a cut', async () => {
    const table = randomTable(6000, 60);
    const path = await saved(table, format);
    const options = { words: format === 'npy' ? path.replace('.npy', '.vocab') : undefined };
    const whole = readFileSync(path);
    for (const file of [path, scratch.file(gzipSync(whole, { level: 0 }))]) {
      const loaded = await loadVectors(file, options);
      expect([...loaded.words].join()).toBe([...table.words].join());
      expect(loaded.readRows().every((value, index) => value === table.readRows()[index])).toBe(true);
    }
    await expect(read(whole.subarray(0, -100), options)).rejects.toThrow(
      format === 'halvec' ? 'cut short' : 'row 6000',
    );
  });

  test('keeps a word with a space or a bar the same word', async () => {
    const original = tableOf([
      ['windows 7', [1, 2]],
      ['|', [3, 4]],
    ]);
    const table = await loadVectors(await saved(original, format));
    expect([...table.vector('windows 7'), ...table.vector('|')]).toEqual([1, 2, 3, 4]);
    expect([...table.words].map((word) => original.indexOf(word))).toEqual([0, 1]);
  });
});

describe('text', () => {
  const clean = [
    ['pão', [0.5, -2]],
    ['new york', [100, 0.25]],
  ];

  test.each([
    ['with a header', '2 2\npão 0.5 -2\nnew york 100 0.25\n'],
    ['without one, or a last line break', 'pão 0.5 -2\nnew york 100 0.25'],
    ['from Windows', '\ufeff2 2\r\n\r\npão 0.5 -2 \r\nnew york 100 0.25\r\n\r\n'],
    ['with carriage returns and tabs', 'pão\t0.5\t-2\rnew york\t100\t0.25\r'],
    ['with other spellings of numbers', ' pão  +.5 -2.\nnew york 1E+2 2.500000000000000000e-01\n'],
    ['in UTF-16', Buffer.from('\ufeffpão 0.5 -2\nnew york 100 0.25\n', 'utf16le')],
    ['from Semantic Vectors', '-vectortype REAL -dimension 2\npão|0.5|-2.0\nnew york|1.0E2|0.25\n'],
  ])('%s gives the same table', async (_, contents) => expect(await read(contents)).toEqual(clean));

  test.each([
    ['2 2\na 1 2\nb 1\n', /:3: row 2: wanted 2 numbers, as the header says, and found 1 after "b"/],
    ['a 1 2\nb 1 2 3\n', /:2: row 2: wanted 2 numbers, as row 1 has, and found 3/],
    ['a 1 2\n 1 2\n', /:2: row 2/],
    ['a 1 2 3\nb 1 2 3c 4 5 6\n', /:2: row 2: .* line break is missing/],
    ['0.1\t0.2\t0.3\n-0.4\t0.5\t0.6\n', /every line opens with a number/],
    ['2 2\na 1 2\nb 1 NaN\n', /:3: row 2: number 2 of 2 of "b" is "NaN"/],
    ['a 1 nan\n', /:1: row 1: .*"nan"/],
    ['a 1 2\nb 1e39 2\n', /:2: row 2: .*"1e39"/],
    ['a 0,5 2\n', /:1: row 1: .*"0,5"/],
    ['3 2\na 1 2\n', /promises 3 rows, and the file ends after row 1/],
    ['1 2\na 1 2\nb 1 2\n', /:3: row 2: the header promises only 1/],
    ['99999999999 300\n', /do not fit in memory/],
    ['a 1 2\nb 1 2\na 3 4\n', /row 3: "a" is already on row 1/],
    [bytes('a 1 2\np\xe3o 1 2\n'), /:2: row 2: .*`encoding`/],
    ['rei\tN\t1\t2\n', /row 1: there is a column of text/],
    ['Era uma vez\n', /:1: these are not word vectors/],
    ['-vectortype BINARY -dimension 64\n', /only REAL/],
    ['\n', /empty/],
  ])('%j is refused with its place', (contents, message) => expect(read(contents)).rejects.toThrow(message));

  test('may have whole numbers for words, as graphs do', async () => {
    expect((await read('7 0.5 -2\n12 1 3\n')).map(([word]) => word)).toEqual(['7', '12']);
  });

  test('opens in a zip archive, if it is alone there', async () => {
    const archive = scratch.path('vectors.zip');
    const add = () => run('zip', ['-qj', archive, scratch.file('pão 0.5 -2\nnew york 100 0.25')]);
    add();
    expect(entriesOf(await loadVectors(archive))).toEqual(clean);
    add();
    await expect(loadVectors(archive)).rejects.toThrow('holds 2 files');
  });

  test('is decoded or repaired on request', async () => {
    const damaged = bytes('p\xe3o 1 2\nb 3 4\nb 5 6\n');
    expect(await read(damaged, { repair: true })).toEqual([
      ['p\ufffdo', [1, 2]],
      ['b', [3, 4]],
    ]);
    expect((await read(damaged, { repair: true, encoding: 'latin1' }))[0][0]).toBe('pão');
  });
});

describe('a word that is one space', () => {
  const others = [
    ['a', [1, 2]],
    ['b', [5, 6]],
  ];

  test.each([
    ['word2vec text', '3 2\na 1 2\n  3 4\nb 5 6\n'],
    ['an empty word', '3 2\r\na 1 2\r\nb 5 6\r\n 3 4\r\n'],
    ['GloVe', 'a 1 2\n  3 4\nb 5 6\n'],
    ['word2vec binary', bytes('3 2\na ', floats(1, 2), '\n  ', floats(3, 4), '\nb ', floats(5, 6))],
    ['the same without line breaks', bytes('3 2\n  ', floats(3, 4), 'a ', floats(1, 2), 'b ', floats(5, 6))],
  ])('is named, and skipped on request: %s', async (_, contents) => {
    await expect(read(contents)).rejects.toThrow(/row \d: the word is a space, or missing\. Give `repair`/);
    expect(await read(contents, { repair: true })).toEqual(others);
  });

  test('is skipped on the first line too, and still counts as a row', async () => {
    expect(await read('  0.3 0.4\na 1 2\nb 5 6\n', { repair: true })).toEqual(others);
    await expect(read('2 2\n  3 4\na 1 2\nb 5 6\n', { repair: true })).rejects.toThrow(
      /row 3: .* only 2 rows/,
    );
  });

  test("is kept among a matrix's words", async () => {
    const options = { words: scratch.file(' \n\nb\n'), repair: true };
    expect([...(await loadVectors(await saved(tableOf(others), 'npy'), options)).words]).toEqual([' ', 'b']);
  });
});

describe('binary', () => {
  test('word2vec needs no line breaks, and may be in another encoding', async () => {
    const file = bytes('2 2\np\xe3o ', floats(1, 2), 'b ', floats(3, 4));
    expect(await read(file, { encoding: 'latin1' })).toEqual([
      ['pão', [1, 2]],
      ['b', [3, 4]],
    ]);
  });

  test.each([
    [bytes('2 2\na ', floats(1, 2), '\nb ', floats(3, Number.NaN)), /row 2: the vector of "b" holds NaN/],
    [bytes('2 1\na ', floats(1, 2), '\nb ', floats(3, 4)), /row 2: no word begins here/],
    [bytes('1 1\na ', floats(1), '\nb ', floats(3)), /row 2: the header promises only 1/],
    [bytes('\x80\x04\x95\0\0'), /save_word2vec_format/],
  ])('fault %# is named', (contents, message) => expect(read(contents)).rejects.toThrow(message));

  const npy = (type, order, data) => {
    const header = `{'descr': '${type}', 'fortran_order': ${order}, 'shape': (2, 2), }\n`;
    return bytes('\x93NUMPY\x01\0', Buffer.of(header.length, 0), header, Buffer.from(data.buffer));
  };

  test('NumPy may hold doubles by column, or halves, and needs as many words as rows', async () => {
    const words = scratch.file('a\r\nb\r\n');
    const wanted = [
      ['a', [1, 2]],
      ['b', [-0.5, 4]],
    ];
    const doubles = npy('<f8', 'True', Float64Array.of(1, -0.5, 2, 4));
    expect(await read(doubles, { words })).toEqual(wanted);
    expect(
      await read(npy('<f2', 'False', Uint16Array.of(0x3c00, 0x4000, 0xb800, 0x4400)), { words }),
    ).toEqual(wanted);
    expect(await read(doubles, { words: scratch.file('a 90\nb\t7\n') })).toEqual(wanted);
    expect((await read(doubles, { words: scratch.file('a 1\na 2\n') }))[1][0]).toBe('a 2');
    await expect(read(doubles)).rejects.toThrow('`words`');
    await expect(read(doubles, { words: scratch.file('a\n') })).rejects.toThrow(/2 rows, and .* has 1 words/);
    await expect(read(npy('<i8', 'False', new BigInt64Array(4)), { words })).rejects.toThrow(
      'matrix of floats',
    );
  });
});

describe('export', () => {
  const frequencies = Float64Array.of(6, 3, 2, 1);
  const table = tableOf(
    [
      ['Casa', [4, 0]],
      ['1994', [1, 1]],
      ['casa', [0, 4]],
      ['2005', [5, 5]],
    ],
    { frequencies },
  );

  test('merges the words that nlpnet would, and ends with its three', async () => {
    const loaded = await loadVectors(await saved(table, 'nlpnet'));
    expect([...loaded.words]).toEqual(['casa', '9999', '*rare*', '*left*', '*right*']);
    expect([...loaded.vector('CASA'), ...loaded.vector('1822')]).toEqual([3, 1, 2, 2]);
    const again = await loadVectors(await saved(loaded, 'nlpnet', { top: 1 }));
    expect(entriesOf(again)).toEqual(entriesOf(loaded).toSpliced(1, 1));
  });

  test('gives nlpnet 64-bit floats', async () => {
    const matrix = readFileSync(join(await saved(table, 'nlpnet'), 'types-features.npy'));
    expect(matrix.toString('latin1', 10, 128)).toContain("'descr': '<f8'");
    expect([matrix.length, matrix.readDoubleLE(128), matrix.readDoubleLE(136)]).toEqual([
      128 + 5 * 2 * 8,
      3,
      1,
    ]);
  });

  test.each(['word2vec', 'npy', 'halvec'])('writes no NaN as %s', (to) =>
    expect(saved(tableOf([['a', [1, Number.NaN]]]), to)).rejects.toThrow(/infinit/),
  );

  test("gives the projector's metadata a header only with several columns", async () => {
    const path = await saved(table, 'projector', { top: 2 });
    expect(readFileSync(path, 'utf8')).toBe('4.0\t0\n1.0\t1.0\n');
    expect(readFileSync(`${path}.metadata.tsv`, 'utf8')).toBe('word\tfrequency\nCasa\t6\n1994\t3\n');
    expect(readFileSync(`${await saved(randomTable(2, 2), 'projector')}.metadata.tsv`, 'utf8')).toBe(
      'w0\nw1\n',
    );
  });

  test('keeps the listed words, in the order of the table', async () => {
    const [output, vocabulary] = [
      scratch.path('cut.bin.gz'),
      scratch.file('\ufeff2005\r\nzzz\r\n\r\nCasa 6\r\n'),
    ];
    expect(await exportVectors({ vectors: table, output, vocabulary })).toMatchObject({
      format: 'word2vec-binary',
      missing: ['zzz'],
    });
    expect([...(await loadVectors(output)).words]).toEqual(['Casa', '2005']);
  });

  test('replaces no input, and merges no words unasked', async () => {
    const vectors = await saved(table, 'npy');
    await expect(exportVectors({ vectors, output: vectors })).rejects.toThrow('one of the inputs');
    await expect(exportVectors({ vectors, output: vectors.replace('.npy', '.vocab') })).rejects.toThrow(
      'one of the inputs',
    );
    await expect(
      saved(
        tableOf([
          ['a b', [1]],
          ['a\u00a0b', [2]],
        ]),
        'word2vec',
      ),
    ).rejects.toThrow('cannot be told');
  });
});
