import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { halvec } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import { compress, dump, jsonLines, page, parseLines, read } from './writers.js';

const scratch = scratchFolder();
const small = scratch.file(
  dump([page({ id: 7, title: 'Mar' }, "O '''mar''' tem 3 cores."), page({ ns: 4 }, 'Não.')]),
);

const words = (id) =>
  Array.from({ length: 900 }, (_, index) => (((id + 1) * (index + 7919) ** 2) % 1_000_003).toString(36)).join(
    ' ',
  );
const texts = Array.from({ length: 1200 }, (_, id) => `${words(id)}\n\n`);
let largePath;
const large = () =>
  (largePath ??= scratch.file(compress('bzip2', dump(texts.map((text, id) => page({ id }, text))), '-1')));

test('writes text to standard output, and a summary to standard error', () => {
  const { status, stdout, stderr } = halvec(['extract', small]);
  expect([status, stdout]).toEqual([0, 'O mar tem 3 cores.\n\n']);
  expect(stderr).toMatch(/ 1 +6 +pages of other namespaces: 1\nlanguage: pt\n$/);
});

test('writes JSON Lines of tokens to a file, and the summary as JSON', () => {
  const output = scratch.path('out.jsonl');
  const { stdout } = halvec(['extract', small, '--tokens', '--fold-digits', '-o', output, '--json']);
  expect(parseLines(readFileSync(output, 'utf8'))).toEqual([
    { id: '7', title: 'Mar', text: 'o mar tem 9 cores .' },
  ]);
  expect(JSON.parse(stdout)).toMatchObject({
    language: 'pt',
    documents: 1,
    tokens: 6,
    inputs: [{ input: small }],
  });
});

test.each([false, true])(
  'keeps each id with its text past invisible paragraphs (tokens: %s)',
  async (tokens) => {
    const written = ['\u00a0', 'b', '\u200b', 'c\n\u200b\nd\u2028e', 'f\0g'];
    const input = scratch.file(jsonLines(written.map((text, id) => ({ id, text }))));
    const records = parseLines((await read(input, { to: 'jsonl', tokens })).text);
    expect(records.map(({ id, text }) => `${id} ${text.replace(/\s|\u200b/g, '')}`)).toEqual([
      '0 ',
      '1 b',
      '2 ',
      '3 cde',
      '4 fg',
    ]);
  },
);

test.each(['%s\n', '[%s]'])('keeps every digit of a long id in %j', async (layout) => {
  const input = scratch.file(
    layout.replace('%s', '{"user": {"id": 7}, "id": 1234567890123456789, "text": "Um."}'),
  );
  expect(parseLines((await read(input, { to: 'jsonl' })).text)[0].id).toBe('1234567890123456789');
});

test('gives a document that spans chunks as several lines, and loses no word', async () => {
  const input = scratch.file(`${'maré alta\n'.repeat(400_000)}\nFim.`);
  const lines = parseLines((await read(input, { to: 'jsonl', threads: 1 })).text).map(({ text }) => text);
  expect([lines.length, lines[2], lines.join('\n').length]).toEqual([3, 'Fim.', 4_000_004]);
});

test('neither replaces an input, nor an earlier output when it fails', () => {
  expect(halvec(['extract', small, '-o', small])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('one of the inputs'),
  });
  const output = scratch.file('antes');
  const { status, stderr } = halvec(['extract', small, scratch.file('\0'), '-o', output]);
  expect([status, readFileSync(output, 'utf8')]).toEqual([1, 'antes']);
  expect(stderr).not.toMatch(/\n\s+at /);
});

test('decodes bzip2 on several threads, in order', async () => {
  const { text, tokens } = await read(large(), { threads: 3 });
  expect([tokens, text === texts.join('')]).toEqual([1200 * 900, true]);
});

test('--limit stops after that many documents, in a later chunk too', async () => {
  const { text, documents, tokens } = await read([large(), small], { limit: 1100, threads: 1 });
  expect([documents, tokens, text === texts.slice(0, 1100).join('')]).toEqual([1100, 1100 * 900, true]);
  expect((await read(scratch.file('Um.\n\nDois.\n\nTrês.'), { limit: 2 })).text).toBe('Um.\n\nDois.\n\n');
});

test('reports its progress, and stops when aborted', async () => {
  const controller = new AbortController();
  const onProgress = ({ done }) => done > 0 && controller.abort();
  await expect(read(large(), { onProgress, signal: controller.signal })).rejects.toMatchObject({
    name: 'AbortError',
  });
});
