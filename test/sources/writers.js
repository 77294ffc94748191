// Writes documents ({ id, title, paragraphs }) in each input format, and reads inputs back.

import { execFileSync } from 'node:child_process';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { TestRunner } from 'vitest';
import { extract } from '../../src/index.ts';
import { openCorpus } from '../../src/sources/corpus.ts';
import { parseChunk } from '../../src/sources/parse-chunk.ts';
import { hasPrograms } from '../support/programs.js';

const escapeXml = (text) =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;');

const revision = (wikitext) =>
  `    <revision>\n      <id>77</id>\n      <text xml:space="preserve">${escapeXml(wikitext)}</text>\n    </revision>\n`;

export const page = ({ id = 1, title = 'Página', ns = 0, inside = '' }, ...revisions) =>
  `  <page>\n    <title>${escapeXml(title)}</title>\n    <ns>${ns}</ns>\n    <id>${id}</id>\n${inside}${revisions.map(revision).join('')}  </page>\n`;

export const dump = (pages, language = 'pt', siteinfo = '') =>
  `<mediawiki version="0.11" xml:lang="${language}">\n  <siteinfo>${siteinfo}</siteinfo>\n${pages.join('')}</mediawiki>\n`;

export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

export function parquet(records, options = {}) {
  const columnData = Object.keys(records[0]).map((name) => ({
    name,
    data: records.map((record) => record[name]),
  }));
  return Buffer.from(parquetWriteBuffer({ columnData, ...options }));
}

const wikiPage = (document) => page(document, document.paragraphs.join('\n\n'));
const record = ({ id, title, paragraphs }) => ({ id, title, text: paragraphs.join('\n\n') });
const address = (id) => `https://pt.wikipedia.org/wiki?curid=${id}`;
const extracted = ({ title, paragraphs }) => escapeXml(`${title}\n\n${paragraphs.join('\n')}\n`);
const body = ({ paragraphs }) =>
  `<text><body>\n${paragraphs.map((text) => `<p>${escapeXml(text).replace(' ', '\n   ')}</p>\n`).join('')}</body></text>`;

export const WRITERS = {
  text: (documents) => documents.map(({ paragraphs }) => `${paragraphs.join('\n')}\n\n`).join(''),
  mediawiki: (documents) => dump(documents.map(wikiPage)),
  'bare pages': (documents) => documents.map(wikiPage).join(''),
  'JSON Lines': (documents) => jsonLines(documents.map(record)),
  'JSON array': (documents) => JSON.stringify(documents.map(record), null, 2),
  Cirrus: (documents) =>
    jsonLines(
      documents.map(record).flatMap(({ id, ...rest }) => [{ index: { _id: id } }, { namespace: 0, ...rest }]),
    ),
  Enterprise: (documents) =>
    jsonLines(
      documents.map(record).map(({ id, title, text }) => ({
        name: title,
        identifier: Number(id),
        namespace: { identifier: 0 },
        article_body: { html: '<p>outro</p>', wikitext: text },
      })),
    ),
  'WikiExtractor documents': (documents) =>
    documents
      .map(
        (doc) =>
          `<doc id="${doc.id}" url="${address(doc.id)}" title="${escapeXml(doc.title)}">\n${extracted(doc)}\n</doc>\n`,
      )
      .join(''),
  'WikiExtractor JSON': (documents) =>
    jsonLines(documents.map((doc) => ({ ...record(doc), url: address(doc.id), text: extracted(doc) }))),
  XCES: (documents) => {
    const header = ({ title }) =>
      `<cesHeader><h.title>${escapeXml(title)}</h.title><p>cabeçalho</p></cesHeader>`;
    const texts = documents.map((doc) => `<cesDoc id="${doc.id}">${header(doc)}${body(doc)}</cesDoc>\n`);
    return `<?xml version="1.0"?>\n<!DOCTYPE cesCorpus SYSTEM "xcesDoc.dtd">\n<cesCorpus>${texts.join('')}</cesCorpus>\n`;
  },
  TEI: (documents) => {
    const header = ({ title }) => `<teiHeader><title>${escapeXml(title)}</title></teiHeader>`;
    const texts = documents.map((doc) => `<TEI xml:id="${doc.id}">${header(doc)}${body(doc)}</TEI>\n`);
    return `<teiCorpus xmlns="http://www.tei-c.org/ns/1.0">${texts.join('')}</teiCorpus>`;
  },
  brWaC: (documents) =>
    documents
      .map(({ id, title, paragraphs }) => {
        const tokens = (text) =>
          escapeXml(text)
            .replaceAll(' ', '\n')
            .replace(/(?<=\p{L})[.,]/gu, '\n<g/>\n$&');
        const lines = paragraphs.map((text) => `<p>\n<s>\n${tokens(text)}\n</s>\n</p>\n`).join('');
        return `<doc docid="${id}" title="${title}" uri="http://example.org/${id}">\n${lines}</doc>\n`;
      })
      .join(''),
  Parquet: (documents) => parquet(documents.map(record), { rowGroupSize: Math.ceil(documents.length / 3) }),
};

/** Runs another program. Where it is absent, the test that needs it is skipped. */
export function run(program, args, options) {
  if (!hasPrograms(program)) TestRunner.getCurrentTest().context.skip(`needs ${program}`);
  return execFileSync(program, args, options);
}

export const compress = (program, input, ...flags) =>
  run(program, ['-c', ...flags], { input: Buffer.from(input), maxBuffer: 2 ** 28 });

/** The summary of `extract`, with its output as `text`. */
export async function read(inputs, options = {}) {
  const parts = [];
  const summary = await extract({
    inputs: [inputs].flat(),
    output: (bytes) => parts.push(bytes),
    ...options,
  });
  return { ...summary, text: Buffer.concat(parts).toString() };
}

export const parseLines = (text) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

/** Reads on this thread whatever the size, and without tokenising. `chunks` holds the text of each chunk. */
export async function readHere(inputs, options = {}, threads = 1) {
  const corpus = await openCorpus([inputs].flat(), options);
  const runner = { threads, run: async (job, args) => job.run(args) };
  const parse = async (chunk) => {
    const parsed = await parseChunk(chunk);
    return { ...parsed, tokens: parsed.text.length };
  };
  const chunks = [];
  for await (const { text } of corpus.read(runner, {}, parse)) chunks.push(Buffer.from(text));
  const bytes = Buffer.concat(chunks);
  return { ...corpus.summary(), chunks, bytes, text: bytes.toString() };
}
