import { readFileSync, symlinkSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { CHUNK_BYTES, MAX_DOCUMENT_BYTES } from '../../src/sources/chunk.ts';
import { scratchFolder } from '../support/scratch.js';
import { compress, dump, page, readHere as read, run } from './writers.js';

const scratch = scratchFolder();
const latin1 = (text) => Buffer.from(text, 'latin1');

/** What plain text means, said plainly. */
function tidy(text, wrapped) {
  const lines = text.split(/\r\n?|\n/).map((line) => (line.trim() ? line : ''));
  const blocks = lines
    .join('\n')
    .split(/\n\n+/)
    .map((block) => block.split('\n').filter(Boolean))
    .filter((block) => block.length > 0);
  if (wrapped) return { documents: 1, text: `${blocks.map((block) => `${block.join(' ')} \n`).join('')}\n` };
  return { documents: blocks.length, text: blocks.map((block) => `${block.join('\n')}\n\n`).join('') };
}

describe('plain text', () => {
  const scraps = fc
    .array(fc.constantFrom('pé', ' ', '\t', '\n', '\n', '\r\n', '\r'))
    .map((list) => list.join(''));

  test('has a paragraph a line and a document up to a blank one', () =>
    fc.assert(
      fc.asyncProperty(scraps, scraps, fc.boolean(), async (before, after, wrapped) => {
        const text = `${before}só${after}`;
        expect(await read(scratch.file(text, 'plain'), { wrapped })).toMatchObject(tidy(text, wrapped));
      }),
      { numRuns: 300 },
    ));

  test('is the same wherever a chunk ends', () =>
    fc.assert(
      fc.asyncProperty(scraps, scraps, fc.boolean(), async (before, after, wrapped) => {
        const written = `${'a'.repeat(CHUNK_BYTES - 2 - Buffer.byteLength(before))} b${before}${after}`;
        const { text, documents } = await read(scratch.file(written, 'plain'), { wrapped });
        const expected = tidy(written, wrapped);
        const ending = (whole) => whole.slice(CHUNK_BYTES - 200).replace(/[ \t]+/g, ' ');
        expect([documents, ending(text)]).toEqual([expected.documents, ending(expected.text)]);
      }),
      { numRuns: 60 },
    ));

  test('of one endless line is cut between words, the same for any threads and compression', async () => {
    const line = 'maré alta '.repeat(CHUNK_BYTES / 5);
    const { chunks, documents, text } = await read(scratch.file(line));
    expect(chunks.map((chunk) => chunk.toString().at(-1))).toEqual([' ', ' ', '\n']);
    expect([documents, text === `${line}\n\n`]).toEqual([1, true]);
    const again = await read(scratch.file(compress('gzip', line)), {}, 3);
    expect(again.chunks.map(({ length }) => length)).toEqual(chunks.map(({ length }) => length));
  });

  test.each(['<s> um </s>', '[1] Uma nota.', '{um} dois', 'BZh9 é um nome', '["Olá", disse ele.]'])(
    'may start with %s',
    async (line) => {
      expect((await read(scratch.file(line))).text).toBe(`${line}\n\n`);
    },
  );
});

describe('a tree of stand-off documents', () => {
  for (const [name, text] of [
    ['1995/b', 'Segundo não.'],
    ['1994/a', 'Primeiro é.'],
  ]) {
    scratch.file(latin1(text), `plnbr/${name}.txt`);
    scratch.file(
      '<?xml version="1.0"?>\n<cesHeader><title>Folha de São Paulo</title></cesHeader>',
      `plnbr/${name}.xces.xml`,
    );
    scratch.file('<!-- s -->\n<cesAna><struct type="s" from="0" to="9"/></cesAna>', `plnbr/${name}-s.xml`);
  }
  scratch.file('Sobre o corpus.', 'plnbr/README.txt');
  scratch.file('oculto', 'plnbr/.hidden');
  scratch.file('\x89PNG\0', 'plnbr/logo.png');
  const ARCHIVERS = { 'plnbr.tgz': ['tar', 'czf'], 'plnbr.zip': ['zip', '-qry'] };
  symlinkSync('..', scratch.path('plnbr/1994/loop'));
  function input(name) {
    const [program, flags] = ARCHIVERS[name] ?? [];
    if (program)
      run(program, [flags, name, 'plnbr', ...(program === 'zip' ? ['-x', '*/loop'] : [])], {
        cwd: scratch.root,
      });
    return scratch.path(name);
  }

  test.each(['plnbr', 'plnbr.tgz', 'plnbr.zip', 'plnbr/*'])('gives only its texts as %s', async (name) => {
    const { text, skipped, chunks } = await read(input(name), { encoding: 'latin1' });
    expect(text.split('\n\n').sort()).toEqual(['', 'Primeiro é.', 'Segundo não.']);
    expect(skipped).toEqual({ 'header and annotation files': 4, 'notes and indexes': 1, 'binary files': 1 });
    expect(chunks).toHaveLength(1);
  });

  test('mixes with a dump in another encoding, which decides the language', async () => {
    const inputs = [scratch.path('plnbr'), scratch.file(dump([page({}, 'Żółw.')], 'pl'))];
    const result = await read(inputs, {
      encoding: [`${inputs[0]}/=latin1`],
      exclude: scratch.path('plnbr/1995'),
    });
    expect(result).toMatchObject({
      text: 'Primeiro é.\n\nŻółw.\n\n',
      language: 'pl',
      inputs: [{ documents: 1 }, { documents: 1 }],
    });
    expect((await read(inputs[1], { lang: 'pt' })).language).toBe('pt');
  });

  test('is read by exactly one shard, and the language of a run can be preset', async () => {
    const inputs = [scratch.file(dump([page({}, 'Jeden.')], 'pl')), scratch.path('plnbr/1995')];
    const shard = (index) =>
      read(inputs, { encoding: `${inputs[1]}=latin1`, runLanguage: 'en', shard: { index, count: 2 } });
    expect(await shard(1)).toMatchObject({
      text: 'Jeden.\n\n',
      language: 'en',
      skipped: { 'header and annotation files': 2 },
    });
    const { text, skipped } = await shard(2);
    expect([text, skipped]).toEqual(['Segundo não.\n\n', {}]);
  });

  test.each(['plnbr.tgz', 'plnbr.zip'])('is an error when %s is cut', async (name) => {
    const cut = scratch.file(readFileSync(input(name)).subarray(0, -30), `cut-${name}`);
    await expect(read(cut, { encoding: 'latin1' })).rejects.toThrow(/cut-plnbr.*(cut short|missing)/);
  });

  test.each([
    ['after a header', 512],
    ['between two members', 1024],
  ])('is an error when a tar file stops %s', async (_, size) => {
    const tar = run('tar', ['cf', '-', 'plnbr/1994/a.txt'], { cwd: scratch.root });
    await expect(read(scratch.file(tar.subarray(0, size)), { encoding: 'latin1' })).rejects.toThrow(
      `tar data is cut short at byte ${size.toLocaleString('en')}`,
    );
  });

  test('is an error when a tar header is corrupt', async () => {
    const tar = run('tar', ['cf', '-', 'plnbr/1994/a.txt', 'plnbr/1995'], { cwd: scratch.root });
    await expect(read(scratch.file(tar.fill('x', 1024, 1040)), { encoding: 'latin1' })).rejects.toThrow(
      'tar data is corrupt',
    );
  });
});

describe('bad input', () => {
  test.each([
    ['an empty file', '', /bad: this input is empty/],
    ['blank lines', ' \n\n', /bad: this input is empty/],
    ['a binary file', '\x7fELF\0\0', /bad:1: this is binary data/],
    ['another encoding', latin1('um\n\ntr\xeas\n'), /bad:3: this is not UTF-8 text.*`encoding`.*INPUT=NAME/],
    ['a late bad byte', latin1(`${'uma linha\n'.repeat(500_000)}\xff`), /bad:500001: this is not UTF-8/],
    ['unknown XML', '<?xml version="1.0"?><rss>um</rss>', /bad: no text was found.*`from`/],
    [
      'a word past the limit',
      'a'.repeat(MAX_DOCUMENT_BYTES + 1),
      /bad:1: this document is larger than the limit of 64 MB/,
    ],
  ])('%s is named with its cause', async (_name, contents, message) => {
    await expect(read([scratch.file('Bom.'), scratch.file(contents, 'bad')])).rejects.toThrow(message);
  });

  test('a missing file, and a glob that matches nothing, are named', async () => {
    await expect(read(scratch.path('absent'))).rejects.toThrow(/absent: no such file/);
    await expect(read(scratch.path('*.absent'))).rejects.toThrow(/absent: no file matches/);
  });

  test('--skip-errors counts what it passes over', async () => {
    scratch.file(latin1('um\ntr\xeas\ndois\n'), 'mixed/a.txt');
    scratch.file(compress('gzip', 'inteira\nmeia').subarray(0, -4), 'mixed/b.gz');
    scratch.file(`antes\n${'a'.repeat(MAX_DOCUMENT_BYTES + 9)}\ndepois`, 'mixed/c.txt');
    expect(await read(scratch.path('mixed'), { skipErrors: true })).toMatchObject({
      text: 'um\ndois\n\ninteira\n\nantes\ndepois\n\n',
      skipped: { 'damaged lines': 2, 'damaged files, from the fault on': 1 },
    });
  });
});
