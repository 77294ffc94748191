import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { count } from '../../src/index.ts';
import { randomStream } from '../../src/kernels/random.ts';
import { findWrapping, unwrap, unwrapInPlace } from '../../src/text/wrapping.ts';
import { dataPath, hasData } from '../support/data.js';
import { scratchFolder } from '../support/scratch.js';
import { readHere as read, run } from './writers.js';

const { file, path: scratchPath } = scratchFolder();
const WORDS = 'a de que mar não barco ontem janela coração depressa trabalhadores Lisboa'.split(' ');
const random = randomStream(1);
const several = (least, most, make) =>
  Array.from({ length: least + Math.floor(random() * (most - least + 1)) }, make);
const words = (least, most) =>
  several(least, most, () => WORDS[Math.floor(random() * WORDS.length)]).join(' ');
const sentence = () => `O ${words(4, 24)}.`;
const PARAGRAPHS = several(60, 60, () => several(1, 5, sentence).join(' '));

const wrap = (text, width) => text.replace(new RegExp(`(.{1,${width}})(?: |$)`, 'g'), '$1\n').trimEnd();

test.each([
  [
    'at 72 columns',
    (text) =>
      text
        .split('\n')
        .map((line) => wrap(line, 72))
        .join('\n'),
  ],
  [
    'at 40, with CRLF',
    (text) =>
      text
        .split('\n')
        .map((line) => wrap(line, 40))
        .join('\n')
        .replaceAll('\n', '\r\n'),
  ],
  ['by fold', (input) => run('fold', ['-s', '-w', '72'], { input })],
  ['by fmt', (input) => run('fmt', ['-u', '-w', '100'], { input }).toString().replaceAll('  ', ' ')],
])("prose wrapped %s gives the clean file's text, and the summary says so", async (_, save) => {
  const clean = `${PARAGRAPHS.join('\n\n')}\n\n`;
  const path = file(save(clean));
  const { text, skipped } = await read(path);
  expect([text, Object.keys(skipped)]).toEqual([clean, ['line breaks within wrapped paragraphs']]);
  expect((await read(path, { wrapped: false })).text).not.toBe(clean);
});

test('an address that overruns the width is joined too', async () => {
  const lines = wrap(PARAGRAPHS.join(' '), 72).split('\n').slice(0, 12);
  lines[lines.findIndex((_, at) => /^\p{Ll}/u.test(lines[at + 1]) && !lines[at].endsWith('.'))] +=
    ' www.example.org/um/caminho/comprido';
  expect((await read(file(lines.join('\n')))).text).toBe(`${lines.join(' ')}\n\n`);
});

test('without blank lines, a short line ends a paragraph, and a word broken at its hyphen is whole', async () => {
  const clean = PARAGRAPHS.filter((text) => wrap(text, 72).split('\n').at(-1).length < 60).join('\n');
  const written = clean
    .split('\n')
    .map((line) => wrap(line, 72))
    .join('\n');
  expect((await read(file(written.replace(/(?<=\p{L})\n/u, '-\n')))).text.replace('-', ' ')).toBe(
    `${clean}\n\n`,
  );
});

test('prose is found among many short lines of dialogue', async () => {
  const speech = several(12, 12, () => `— E ${words(1, 3)}?`).join('\n');
  const saved = (save) => PARAGRAPHS.map((text) => `${speech}\n${save(text)}\n\n`).join('');
  expect((await read(file(saved((text) => wrap(text, 72))))).text).toBe(saved((text) => text));
});

test('tokenised lines are joined only on request', async () => {
  const path = file(wrap(PARAGRAPHS.join(' '), 72));
  const output = scratchPath();
  expect((await count({ inputs: [path], output, tokenized: true, threads: 1 })).skipped).toEqual({});
  await expect(count({ output, wrapped: false })).rejects.toThrow('need the input again');
  expect((await read(path, { tokenized: true })).text).toBe(`${readFileSync(path)}\n\n`);
  expect((await read(path, { tokenized: true, wrapped: true })).text.trim()).toBe(PARAGRAPHS.join(' '));
});

test.each([
  ['a paragraph a line', PARAGRAPHS],
  ['a sentence a line', several(300, 300, sentence)],
  ['lines with no punctuation', several(300, 300, () => words(3, 14))],
  [
    'a few lines in lower case',
    [
      'o gato dorme no sofá da sala durante a tarde',
      'a menina comprou um livro novo na feira ontem',
      'os alunos chegaram cedo para a prova de física',
      'o governo anunciou novas medidas para a saúde',
    ],
  ],
  [
    'a list',
    [
      'São deveres do morador, nos termos da lei:',
      'a) pagar as despesas comuns até ao dia cinco;',
      'b) manter limpas as escadas e os corredores;',
      'c) avisar a administração de qualquer obra;',
      'd) respeitar o silêncio depois das dez horas.',
    ],
  ],
  [
    'even verse',
    [
      'Nad rzeką stała chata, pochylona wiekiem,',
      'a przy niej stary młynarz rozmawiał z człowiekiem,',
      'który przyszedł z daleka i prosił o wodę,',
      'bo zgubił w ciemnym lesie i konia, i trzodę.',
    ],
  ],
  ['lines of one length', several(300, 300, () => 'mar rio céu sol lua '.repeat(3).trim())],
  [
    'verse',
    several(
      300,
      300,
      (_, line) => (line % 4 ? words(5, 7) : `E ${words(5, 6)}`) + ['', ',', '', '.'][line % 4],
    ),
  ],
])('%s is not taken for wrapped', async (_, lines) => {
  expect(await read(file(lines.join('\n')))).toMatchObject({ text: `${lines.join('\n')}\n\n` });
});

test.skipIf(!hasData).each(['pt/eltec', 'pt/machado', 'pl/eltec', 'pl/wikipedia'])(
  'no part of %s is taken for wrapped',
  (name) => {
    const text = readFileSync(dataPath(`text/${name}.txt`));
    for (let at = 0; at < text.length; at += 2 ** 17)
      expect(findWrapping(text.toString('utf8', at, at + 2 ** 15)), `${at}`).toBeUndefined();
  },
);

test('a stream is unwrapped as the whole is, and keeps its length, however it arrives', () => {
  const unit = fc.constantFrom('mar', 'Sol', 'guarda-', '.', ' ', '\n', '\n', '\r\n', '\r');
  const wrapping = { width: 12, reach: 9 };
  return fc.assert(
    fc.asyncProperty(
      fc.string({ unit, maxLength: 40, size: 'max' }),
      fc.integer({ min: 1, max: 9 }),
      async (text, size) => {
        let streamed = '';
        for await (const piece of unwrapInPlace(
          text.match(new RegExp(`[^]{1,${size}}`, 'g')) ?? [],
          wrapping,
        ))
          streamed += piece;
        expect(streamed).toBe(
          unwrap(text, wrapping, (gap, followsHyphen) => (followsHyphen ? gap : ' '.repeat(gap.length))),
        );
        expect(streamed.replace(/\s/g, ' ')).toBe(text.replace(/\s/g, ' '));
      },
    ),
    { numRuns: 500 },
  );
});
