import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { openCorpus } from '../../src/sources/corpus.ts';
import { BIN } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { compress, readHere as read } from './writers.js';

const scratch = scratchFolder();
let count = 0;

/** A new folder in which each file holds its own name. */
function folderOf(...names) {
  const folder = `folder ${count++} (copy)`;
  for (const name of names) scratch.file(name, `${folder}/${name}`);
  return scratch.path(folder);
}

describe('text is not read twice', () => {
  test('from a file that is given twice, or also through its folder', async () => {
    const folder = folderOf('a.txt');
    for (const first of [folder, `${folder}/./a.txt`]) {
      await expect(read([first, `${folder}/a.txt`])).rejects.toThrow('a.txt are the same file');
    }
  });

  test('through a link beside the file', async () => {
    const folder = folderOf('a.txt');
    symlinkSync('a.txt', `${folder}/latest.txt`);
    expect((await read(folder)).text).toBe('a.txt\n\n');
  });

  test.each([
    ['a.txt', 'a.txt.gz', 'differ only in compression'],
    ['ptwiki-2026-03-01-p1p9.xml.bz2', 'ptwiki-2026-04-01-p1p9.xml.bz2', 'two dumps of one wiki'],
    ['ptwiki-latest-pages-articles-multistream.xml.bz2', 'ptwiki-latest-pages-articles.xml.bz2', 'two dumps'],
    ['ptwiki-20260101-pages-articles.xml.bz2', 'ptwiki-20260101-pages-articles1.xml-p1p9.bz2', 'two dumps'],
  ])('from %s and %s, unless both are named', async (first, second, message) => {
    const folder = folderOf(first, second);
    await expect(read(folder)).rejects.toThrow(message);
    await expect(openCorpus([`${folder}/${first}`, `${folder}/${second}`])).resolves.toBeDefined();
  });

  test('but the parts of one dump, its index and other wikis go together', async () => {
    const parts = ['1.xml-p1p9', '2.xml-p10p19', '-index1.txt-p1p9'].map(
      (end) => `ptwiki-latest-pages-articles-multistream${end}.bz2`,
    );
    const others = ['plwiki-2026-04-01-p1p9.xml.bz2', 'plwiki-2026-04-01-p10p19.xml.bz2'];
    expect((await openCorpus([folderOf(...parts, ...others)])).files).toHaveLength(5);
  });

  test('and copies of a file have one fingerprint', async () => {
    const [text, other] = ['maré alta ', 'maré baixa '].map((words) => words.repeat(30));
    const files = [text, compress('gzip', text), other, 'curto'].map((bytes) => scratch.file(bytes));
    const corpus = await openCorpus(files);
    const found = [];
    const note = async ({ pieces }) => ({ documents: 1, tokens: 1, skipped: {}, ...pieces[0] });
    for await (const { fingerprint } of corpus.read({ threads: 1 }, {}, note)) found.push(fingerprint);
    expect(found.map((each) => each && found.indexOf(each))).toEqual([0, 0, 2, undefined]);
  });
});

test.each(['', '/**/*'])('a folder%s gives no scripts, tables or spaces', async (pattern) => {
  const folder = folderOf('a.txt', 'README_pt.md', 'a.txt.md5', 'load.py', 'meta.csv', 'pt/lock/LOG');
  scratch.file('{\n  "kind": "space"\n}', `${folder.slice(scratch.root.length)}/pt/manifest.json`);
  expect(await read(folder + pattern)).toMatchObject({
    text: 'a.txt\n\n',
    skipped: { 'notes and indexes': 3, 'tables and tagged corpora': 1 },
  });
});

test('a table is read as text only when asked', async () => {
  const table = scratch.file('id,text\n1,Um.\n', 'table.CSV');
  await expect(read(table)).rejects.toThrow(/table.CSV: no text was found.*--from text/);
  expect((await read(table, { from: 'text' })).documents).toBe(1);
});

test('Ctrl-C ends the wait for standard input', async () => {
  const child = spawn(process.execPath, [BIN, 'extract', '-']);
  await once(child.stderr, 'data');
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([130, null]);
});
