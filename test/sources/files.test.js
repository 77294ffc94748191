import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { openCorpus } from '../../src/sources/corpus.ts';
import { BIN } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { compress, readHere as read, run } from './writers.js';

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
    ['plwiki_content-20260301-00000.json.bz2', 'plwiki_content-20260308-00000.json.bz2', 'two dumps'],
    ['ptwiki-NS0-20250101-ENTERPRISE-HTML.json.tar.gz', 'ptwiki-latest-pages-articles.xml.bz2', 'two dumps'],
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
    others.push('enwiki_content-20260301-00000.json.bz2', 'enwiki_content-20260301-00001.json.bz2');
    expect((await openCorpus([folderOf(...parts, ...others)])).files).toHaveLength(7);
  });

  test('from one text saved in two formats, though a namesake may hold another', async () => {
    const story = 'O barco saiu cedo, antes da chuva, e só voltou quando a maré já tinha descido.';
    const tei = (text) => `<TEI><text><body><head>O barco</head><p>${text}</p></body></text></TEI>`;
    const folder = scratch.path('twice');
    scratch.file(story, 'twice/a.txt');
    scratch.file('<cesHeader/>', 'twice/a.tei');
    scratch.file(tei('Outra história, que nada tem a ver com a primeira.'), 'twice/a.xml');
    expect((await read(folder)).documents).toBe(2);
    scratch.file(tei(story), 'twice/a.xml');
    await expect(read(folder)).rejects.toThrow(/a\.txt and .*a\.xml begin with the same words/);
    expect((await read(`${folder}/*.txt`)).documents).toBe(1);
    scratch.file(story, 'twice-again/b.txt');
    scratch.file(tei(story), 'twice-again/b.tei.xml');
    await expect(read(scratch.path('twice-again'))).rejects.toThrow('begin with the same words');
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

test('programs and formatted documents are counted in a folder, and refused by name', async () => {
  const put = (name, contents) => scratch.file(contents, `office/${name}`);
  put('news.pl', 'Dzień dobry.');
  put('page.htm', 'Olá<br>mundo');
  const code = [
    put('app.js', 'let a = 1;'),
    put('site.scss', 'p { top: 0 }'),
    put('paper.tex', '\\begin{document}'),
  ];
  const zip = (first, name) => {
    scratch.file('application/epub+zip', first);
    return put(name, run('zip', ['-q0', '-nw', '-', first], { cwd: scratch.root }));
  };
  const documents = [
    put('a.rtf', '{\\rtf1 Olá}'),
    put('b.doc', '{\\rtf1 Olá}'),
    zip('mimetype', 'c.epub'),
    zip('mimetype', 'd'),
    zip('word.xml', 'e.docx'),
  ];
  expect(await read(scratch.path('office'))).toMatchObject({
    text: 'Dzień dobry.\n\n',
    skipped: {
      'notes and indexes': 3,
      'formatted documents and e-books': 5,
      'XML or HTML files of an unknown kind': 1,
    },
  });
  for (const path of documents) await expect(read(path)).rejects.toThrow('formatted document or an e-book');
  for (const path of code) await expect(read(path)).rejects.toThrow("`from: 'text'`");
  expect((await read(code[0], { from: 'text' })).documents).toBe(1);
});

test('a file or a folder within an input may have an encoding of its own', async () => {
  const put = (name, encoding) => scratch.file(Buffer.from('pé', encoding), `encodings/${name}`);
  const [old, , , fresh] = [
    put('a.txt', 'latin1'),
    put('b.txt', 'utf8'),
    put('old/c.txt', 'latin1'),
    put('old/d.txt', 'utf8'),
  ];
  const folder = scratch.path('encodings');
  const encoding = [`${fresh}=utf-8`, `${old}=latin1`, `${folder}/old=latin1`];
  for (const input of [folder, `${folder}/**/*.txt`])
    expect((await read(input, { encoding })).text).toBe('pé\n\n'.repeat(4));
  await expect(read(`${folder}/old`, { encoding })).rejects.toThrow('a.txt" is not one of the inputs');
  await expect(read(folder, { encoding: `${folder}/z.txt=latin1` })).rejects.toThrow('z.txt: no such file');
});

test('a table is read as text only when asked', async () => {
  const table = scratch.file('id,text\n1,Um.\n', 'table.CSV');
  await expect(read(table)).rejects.toThrow(/table.CSV: no text was found.*`from: 'text'`/);
  expect((await read(table, { from: 'text' })).documents).toBe(1);
});

test('Ctrl-C ends the wait for standard input', async () => {
  const child = spawn(process.execPath, [BIN, 'extract', '-']);
  await once(child.stderr, 'data');
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([130, null]);
});
