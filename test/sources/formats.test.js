import { symlinkSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { MAX_DOCUMENT_BYTES } from '../../src/sources/chunk.ts';
import { dataPath, hasData } from '../support/data.js';
import { scratchFolder } from '../support/scratch.js';
import { compress, dump, jsonLines, page, parquet, readHere } from './writers.js';

const scratch = scratchFolder();
const read = (contents, options) => readHere(scratch.file(contents, 'input'), options);

describe('MediaWiki XML', () => {
  test('gives the last revision of articles, and counts the rest', async () => {
    const pages = [
      page({}, 'Velho.', 'Novo.'),
      page({}, 'Velho.', ''),
      page({ ns: 14 }, 'Categoria.'),
      page({ inside: '<redirect title="A" />' }, 'Outro.'),
      page({}, '#redirecionamento [[A]]'),
      page({}, '{}').replace('<text', '<model>json</model><text'),
    ];
    expect(await read(dump(pages))).toMatchObject({
      text: 'Novo.\n\n',
      skipped: {
        'empty documents': 1,
        'pages of other namespaces': 1,
        redirects: 2,
        'pages that are not wikitext': 1,
      },
    });
  });

  test.each(['\r\n', '\r'])('takes %j for a line end', async (end) => {
    expect((await read(dump([page({}, 'Um\n* dois')]).replaceAll('\n', end))).text).toBe('Um\ndois\n\n');
  });

  test('reads a history that is larger than a document may be', async () => {
    const history = Array(MAX_DOCUMENT_BYTES / 2 ** 20 + 1).fill('a'.repeat(2 ** 20));
    expect((await read(dump([page({}, ...history, 'Novo.'), page({}, 'Outro.')]))).text).toBe(
      'Novo.\n\nOutro.\n\n',
    );
  });

  test('uses the names in <siteinfo>, and reads parts joined end to end', async () => {
    const part = dump(
      [page({}, 'Um.[[Luokka:Dois]]')],
      'fi',
      '<namespace key="14" case="x">Luokka</namespace>',
    );
    expect(await read(part + part)).toMatchObject({ text: 'Um.\n\nUm.\n\n', language: 'fi' });
  });

  test('reads CDATA', async () => {
    const written = page({}, 'X').replace('>X<', '>Um <![CDATA[<text>dois</text> &]]> três<');
    expect((await read(written)).text).toMatch(/^Um .*dois.* & três\n\n$/);
  });

  test.each([
    ['no footer', (xml) => xml.replace('</mediawiki>\n', ''), /input:29: the dump is cut short/, 3],
    ['half a page', (xml) => xml.slice(0, -60), /input:\d+: the dump is cut short/, 2],
    [
      'a stray <',
      (xml) => xml.replace('Dois', 'Do<is'),
      /input:12: in the page that starts here, the XML is malformed/,
      2,
    ],
    ['a lost <page>', (xml) => xml.replace('<page>', ''), /lacks its <page> tag/, 2],
    ['deep nesting', (xml) => xml.replace('<ns>', `${'<a>'.repeat(300)}<ns>`), /nest more than 256 deep/, 2],
  ])('with %s stops the run, or gives its whole pages', async (_name, damage, message, documents) => {
    const xml = damage(dump(['Um.', 'Dois.', 'Três.'].map((text) => page({}, text))));
    await expect(read(xml)).rejects.toThrow(message);
    const result = await read(xml, { skipErrors: true });
    expect([result.documents, Object.values(result.skipped)]).toEqual([documents, [1]]);
  });

  test('never splices two pages across a lost bzip2 block', async () => {
    const pages = Array.from({ length: 40 }, (_, id) => page({ id }, `p${id} `.repeat(2500)));
    const packed = compress('bzip2', dump(pages), '-1');
    packed[packed.length >> 1] ^= 1;
    const { text, documents, skipped } = await read(packed, { skipErrors: true });
    expect(skipped).toEqual({ 'corrupt bzip2 blocks': 1, 'damaged documents': 1 });
    expect(documents).toBeGreaterThan(20);
    for (const line of text.split('\n').filter(Boolean)) expect(new Set(line.split(' ')).size).toBe(1);
  });
});

test('entities of a DTD are neither fetched nor expanded', async () => {
  const subset = `[<!ENTITY a "segredo"><!ENTITY b SYSTEM "file://${scratch.file('segredo')}">]`;
  const wiki = await read(
    `<!DOCTYPE mediawiki ${subset}>\n${dump([page({}, 'Um X.').replace('X', '&a; &b;')])}`,
  );
  expect(wiki.text).toBe('Um &a; &b;.\n\n');
  await expect(read(`<!DOCTYPE TEI ${subset}>\n<TEI><text>&a;&b;</text></TEI>`)).rejects.toThrow(
    /input:2: .*undefined entity/,
  );
});

test('TEI gives its running text, in the encoding and language that it declares', async () => {
  const body =
    '<head>Um</head><p>In<hi>cr</hi>ível<note>nota</note> <choice><corr>sim</corr><sic>sin</sic></choice> ' +
    'p&aacute;<lb break="no"/>gina<lb/>fim</p><p><s><w>a</w><w>b</w></s></p>';
  const xml = `<?xml version="1.0" encoding="ISO-8859-1"?><TEI xml:lang="pol"><teiHeader><p>não</p></teiHeader><text>${body}</text></TEI>`;
  const { text, language } = await read(Buffer.from(xml, 'latin1'));
  expect([text.replace(/ +/g, ' '), language]).toEqual(['Um\nIncrível sim página fim\n a b \n\n', 'pl']);
});

describe('JSON', () => {
  const records = [{ body: { text: 'Um.' } }, { body: { text: ['Dois.', 'Três.'] } }, { body: null }];

  test.each([
    ['lines', jsonLines(records), 'body.text'],
    ['an array', JSON.stringify(records), 'body.text'],
    [
      'objects over several lines',
      records.map((record) => JSON.stringify(record, null, 1)).join('\n'),
      'body.text',
    ],
    [
      'an array inside an object',
      JSON.stringify({ version: 1, data: records, tags: [{}] }),
      'data.body.text',
    ],
  ])('as %s has its text found by --text-field', async (_name, json, textField) => {
    expect(await read(json, { textField })).toMatchObject({
      text: 'Um.\n\nDois.\nTrês.\n\n',
      skipped: { 'records with no text': 1 },
    });
    await expect(read(json)).rejects.toThrow(/no text was found.*`textField`/);
  });

  test('an array of strings is a document each', async () => {
    expect((await read('["Um.", "Dois."]')).documents).toBe(2);
  });

  test('Cirrus redirects and other namespaces are skipped', async () => {
    const pages = [
      { namespace: 0, text: 'Jeden.', language: 'pl' },
      { namespace: 0 },
      { namespace: 4, text: 'Nie.' },
    ];
    expect(
      await read(jsonLines(pages.flatMap((fields) => [{ index: { _id: '1' } }, { title: 'T', ...fields }]))),
    ).toMatchObject({
      text: 'Jeden.\n\n',
      language: 'pl',
      skipped: { redirects: 1, 'pages of other namespaces': 1 },
    });
  });

  test.each([
    ['{"text":"Um."}\n\n{"text":"Do', /input:3: this line is not a whole JSON value/],
    ['[{"text":"Um."},{"text":"Do', /input: at or after record 2, the JSON is cut short/],
    [`[{"text":${'['.repeat(300)}`, /record 1, the JSON is malformed.*256/],
  ])('%#: a fault is named with its place', async (json, message) => {
    await expect(read(json)).rejects.toThrow(message);
  });

  test('--from overrides what is recognised', async () => {
    expect((await read('{"text":"Um."}', { from: 'text' })).text).toBe('{"text":"Um."}\n\n');
  });
});

test('Parquet names its columns when the text is not found, and notices a cut', async () => {
  const file = parquet([
    { id: 1n, content: 'Um.' },
    { id: 2n, content: null },
  ]);
  await expect(read(file)).rejects.toThrow('no column "text". Name one of id, content with `textField`');
  expect(await read(file, { textField: 'content' })).toMatchObject({
    text: 'Um.\n\n',
    skipped: { 'records with no text': 1 },
  });
  await expect(read(file.subarray(0, -9))).rejects.toThrow(/input: the index at the end/);
});

describe.skipIf(!hasData)('real dumps', () => {
  const readReal = (name, options) => readHere(dataPath(`dumps/${name}`), options);

  /** Pages, those in namespace 0, and redirects. A text lies beside the sample, as some have no article. */
  async function countPages(name, options) {
    const folder = dirname(scratch.file('Um.', `${name}/article.txt`));
    symlinkSync(resolve(dataPath(`dumps/${name}`)), join(folder, basename(name)));
    const { documents, skipped } = await readHere(folder, options);
    const sum = (...reasons) => reasons.reduce((total, reason) => total + (skipped[reason] ?? 0), 0);
    const main = documents - 1 + sum('redirects', 'empty documents');
    const others = sum('pages of other namespaces', 'redirects of other namespaces');
    return [main + others, main, sum('redirects', 'redirects of other namespaces')];
  }

  test.each([
    ['xml/enwiki-0.10-shortened.xml.bz2', 206, 205, 100],
    ['xml/enwiki-0.8.xml', 44, 44, 11],
    ['xml/enwiki-0.10-table-markup.xml.bz2', 5, 5, 0],
    ['xml/elwikivoyage-0.11.xml.bz2', 2040, 1518, 240],
    ['xml/aawiki-20260101-pages-meta-current.xml.bz2', 507, 2, 19],
    ['xml/bgwiki-0.10-utf16.xml.bz2', 3, 1, 0],
    ['multistream/enwiktionary-20150224-pages-articles-multistream.xml.bz2', 300, 275, 5],
    ['multistream/p2566p2583.multistream.xml.bz2', 17, 16, 0],
    ['multistream/p2566p2583.multistream-noheader.xml.bz2', 17, 16, 0],
    ['pt/ptwiki-berlim.xml.bz2', 1, 1, 0],
    ['pt/ptwiki-astronomia.page.xml', 1, 1, 0],
    ['pt/anno-domini.escaped.wikitext', 1, 1, 0],
    ['pt/gundam-00.wikitext', 1, 1, 0],
    ['pl/plwiki-berlin.xml.bz2', 1, 1, 0],
    ['pl/plwiki-borodin.page.xml', 1, 1, 0],
    ['fragments/autism.page.xml', 1, 1, 0],
    ['fragments/category-sv.page.xml', 1, 0, 0],
  ])('%s has %i pages, %i in namespace 0, and %i redirects', async (name, ...counts) => {
    expect(await countPages(name)).toEqual(counts);
  });

  test.each([
    ['enterprise/articles.ndjson', 'de', 3],
    ['wikiextractor/enwiki-json.wiki_00', 'en', 3],
    ['wikiextractor/viwiki-doc.wiki_00', 'vi', 6],
  ])('%s is in %s and has %i documents', async (name, language, documents) => {
    expect(await readReal(name)).toMatchObject({ language, documents });
  });

  test('malformed files get a clear error', async () => {
    const footless = 'multistream/p2566p2583.multistream-nofooter.xml.bz2';
    await expect(readReal('fragments/redirect-one-line.page.xml')).rejects.toThrow(
      /:1: .*the XML is malformed/,
    );
    await expect(readReal('wikiextractor/viwiki-test.xml')).rejects.toThrow(/:2377: the dump is cut short/);
    await expect(readReal(footless)).rejects.toThrow(/cut short/);
    expect(await countPages(footless, { skipErrors: true })).toEqual([17, 16, 0]);
  });
});
