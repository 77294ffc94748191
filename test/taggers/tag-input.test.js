// What `tag` reads as `build` does, and what it writes for other tools.
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { readCorpus } from '../../src/annotated/read.ts';
import { loadTagger, tag, train } from '../../src/index.ts';
import { jsonLines, parseLines, read, run as runProgram, WRITERS } from '../sources/writers.js';
import { scratchFolder } from '../support/scratch.js';
import { PORTUGUESE, treebank } from '../support/treebank.js';

const { file, path, root } = scratchFolder();
const [model, otherTagset] = [path(), path()];

beforeAll(async () => {
  const options = { method: 'maxent', epochs: 10, threads: 1 };
  await train({ inputs: [file(treebank(PORTUGUESE).repeat(30))], output: model, ...options });
  await train({ inputs: [file('Ela_PROPESS fala_V já_ADV\n'.repeat(30))], output: otherTagset, ...options });
});

async function run(input, options) {
  const pieces = [];
  const summary = await tag({ model, inputs: [input], output: (piece) => pieces.push(piece), ...options });
  return { ...summary, text: pieces.join('') };
}
const sentencesOf = async (input, options) => JSON.parse((await run(input, { to: 'json', ...options })).text);

/** Both kinds of offset must lead to each written token of the text that `textOf` gives for a document. */
function expectTrueOffsets(sentences, textOf) {
  const [wanted, found] = [[], []];
  const characters = new Map();
  for (const { document, tokens, multiwords = [] } of sentences) {
    const text = textOf(document);
    if (!characters.has(document)) characters.set(document, [...text]);
    for (const [index, { form, start, end, codePointStart, codePointEnd }] of tokens.entries()) {
      const written = multiwords.find(({ first, last }) => first <= index && index <= last)?.form ?? form;
      wanted.push(written, written);
      found.push(
        text.slice(start, end),
        characters.get(document).slice(codePointStart, codePointEnd).join(''),
      );
    }
  }
  expect(wanted.length).toBeGreaterThan(0);
  expect(found.join(' ')).toBe(wanted.join(' '));
}

describe('documents', () => {
  const DOCUMENTS = [
    { id: '10', title: 'Um', paragraphs: ['Gosto 🙂 do mar.', 'Ela fala & ele ouve'] },
    { id: '11', title: 'Dois', paragraphs: ['ela pensa nos rios.'] },
  ];

  test.each(Object.keys(WRITERS).filter((name) => name !== 'text'))(
    'in %s are tagged as their text',
    async (format) => {
      const input = file(gzipSync(WRITERS[format](DOCUMENTS)));
      const plain = await run(file(WRITERS.text(DOCUMENTS)));
      expect(await run(input)).toEqual(plain);
      const sentences = await sentencesOf(input);
      expect(sentences.map(({ document }) => document)).toEqual(['10', '10', '11']);
      const isRaw = /^(JSON|Cirrus|Parquet)/.test(format);
      const extracted = parseLines((await read(input, { to: 'jsonl' })).text);
      if (format.endsWith(' JSON')) return;
      expectTrueOffsets(sentences, (id) => extracted[id - 10].text.replaceAll('\n', isRaw ? '\n\n' : '\n'));
    },
  );

  test('a record is tagged as the library tags its text, whatever stands beside it', async () => {
    const tagger = await loadTagger(model);
    const unit = fc.constantFrom('Ela', 'do', 'mar', '.', '😀', ' ', ' ', '\n', '\r\n');
    const withoutCodePoints = (key, value) => (key.startsWith('codePoint') ? undefined : value);
    await fc.assert(
      fc.asyncProperty(fc.array(fc.string({ unit })), async (some) => {
        const texts = [...some, 'Fim'];
        const sentences = await sentencesOf(file(jsonLines(texts.map((text) => ({ text })))));
        expect(JSON.parse(JSON.stringify(sentences, withoutCodePoints))).toEqual(
          texts.flatMap((text, index) =>
            tagger.tag(text).map((sentence) => ({ document: `${index + 1}`, ...sentence })),
          ),
        );
        expectTrueOffsets(sentences, (number) => texts[number - 1]);
      }),
      { numRuns: 40 },
    );
  });

  test('a record longer than a block keeps its offsets and is one document', async () => {
    const texts = ['Ela.', `Gosto 😀 do mar.${' '.repeat(200)}`.repeat(700), 'Ele.'];
    const input = file(jsonLines(texts.map((text) => ({ text }))));
    expectTrueOffsets(await sentencesOf(input), (number) => texts[number - 1]);
    expect((await run(input, { to: 'conllu' })).text.match(/^# new.*/gm)).toEqual(
      [1, 2, 3].flatMap((id) => [`# newdoc id = ${id}`, '# newpar']),
    );
  });
});

describe('files', () => {
  test('a mixed folder or archive gives its text and its corpora, and counts the rest', async () => {
    const contents = {
      'a.txt': 'Ela fala',
      'b.jsonl': '{"text": "Ela fala"}\n{"note": 1}\n',
      'c.conllu': treebank('Ela/X fala/X'),
      'd.csv': 'id,text\n1,Ela fala\n',
      'e.html': '<html><p>Ela fala</p></html>',
      'f.js': 'let a;',
      'g.png': '\x89PNG\0',
      'h-s.xml': '<cesAna><struct type="s"/></cesAna>',
    };
    for (const [name, text] of Object.entries(contents)) file(text, `mixed/${name}`);
    runProgram('tar', ['czf', 'mixed.tgz', ...Object.keys(contents).map((name) => `mixed/${name}`)], {
      cwd: root,
    });
    for (const input of [path('mixed'), path('mixed.tgz')]) {
      const { text, skipped } = await run(input);
      expect([text, skipped]).toEqual([
        'Ela_PRON fala_VERB\n'.repeat(3),
        { ...(await read(input)).skipped, 'tables and tagged corpora': 1 },
      ]);
      expect((await sentencesOf(input)).map(({ file }) => file.split(/[\\/]/).at(-1))).toEqual([
        'a.txt',
        'b.jsonl',
        'c.conllu',
      ]);
    }
  });

  test.each([
    ['a.csv', 'id,text,label\n1,Ela fala do mar,POS\n', '`textField`'],
    ['b.csv', 'texto,estado\nchove,SP\nvento,RJ\ncalor,BA\nfrio,RS\n', '`textField`'],
    ['a.tsv', 'Ela fala do mar\tPOS\n', '`textField`'],
    ['page', '<!DOCTYPE html>\n<html>Ela</html>', 'XML or HTML'],
    ['records', '{"body": "Ela"}\n', '`textField`'],
    ['letter.rtf', '{\\rtf1 Ela}', 'formatted document'],
  ])('%s is refused', (name, contents, message) =>
    expect(run(file(contents, name))).rejects.toThrow(message),
  );

  test('a list whose lines end in capitals loses no word, while a corpus in another tagset is tagged anew', async () => {
    expect((await run(file('vitamina C\nhepatite B\nplano A\ntipo O\n'))).tokens).toBe(8);
    expect((await run(file('Ana B-PER\nfala O\nde O\nBraga B-LOC\n. O\n'))).tokens).toBe(5);
  });

  test('wrapped prose is not cut at its line breaks, and keeps its offsets', async () => {
    const lines = [
      'Ela fala do mar e dos rios que ontem viu com',
      'ele, e pensa sempre nos mercados onde esteve',
      'com o pai, antes de partir de novo para longe',
      'dali. Depois disse 😀 que ainda ontem visitou',
      'Minas Gerais.',
    ];
    const text = `${lines.join('\r\n')}\r\n`;
    expect((await run(file(text))).text).toBe((await run(file(lines.join(' ')))).text);
    expectTrueOffsets(await sentencesOf(file(text)), () => text);
    expect((await run(file(JSON.stringify({ text }), 'wrapped.jsonl'))).sentences).toBe(2);
    expect((await loadTagger(model)).tag(text)).toHaveLength(2);
    expect((await run(file(text), { wrapped: false })).sentences).toBe(6);
  });
});

describe('output', () => {
  test.each(['text', 'tokens'])('offsets in %s count code points too, across blocks', async (from) => {
    const text = `😀 𝒳 Gosto do mar .${' '.repeat(200)}\r\n`.repeat(400);
    const input = file(`\ufeff${text}`);
    expectTrueOffsets(await sentencesOf(input, { from }), () => text);
    const [, start, end] = /TokenRange=(\d+):(\d+)\n\n$/.exec(
      (await run(input, { from, to: 'conllu' })).text,
    );
    expect([Number(start), Number(end)]).toEqual([0, 1].map((more) => [...text].lastIndexOf('.') + more));
  });

  test('CoNLL-U is in NFC, and its offsets are those of the input', async () => {
    const { text } = await run(file('O pe\u0301 do\u0301i'), { to: 'conllu' });
    expect(text).toMatch(/^# text = O pé dói\n.*\n2\tpé\t.*TokenRange=2:5\n/m);
  });

  test("CoNLL-U's text is spelled by its forms, though a token starts with an accent or quotes a comment", async () => {
    expect((await run(file('www.a.pt/a\u0300'), { to: 'conllu' })).text).toMatch(
      /^# text = www\.a\.pt\/(à\n1\t\S+à|a \u0300\n1\t\S+a)\t/m,
    );
    const { text } = await run(file('a\u2028# text = b'), { from: 'tokens', to: 'conllu' });
    expect(text.match(/sent_id/g)).toHaveLength(1);
  });

  test('no cell of CoNLL-U starts or ends in white space', async () => {
    const { text } = await run(file('\u00a0a 1\u00a0000 \u2003 b\u0085'), { from: 'tokens', to: 'conllu' });
    expect(text.match(/(?<=^\d\t)[^\t]*/gm)).toEqual(['a', '1\u00a0000', '_', 'b']);
  });

  test('tags that are not universal go to XPOS, and are read back from there', async () => {
    const rowsOf = async (input) => (await run(input, { model: otherTagset, to: 'conllu' })).text;
    const columns = (text) => text.match(/(?<=^\d\t\S+\t_\t)\S+\t\S+/gm).join(' ');
    const written = await rowsOf(file('Ela fala já'));
    expect(columns(written)).toBe('X\tPROPESS X\tV X\tADV');
    expect((await readCorpus([file(written)])).sentences[0].tokens.map(({ tag }) => tag)).toEqual([
      'PROPESS',
      'V',
      'ADV',
    ]);
    expect(columns(await rowsOf(file(treebank('Ela/PRON fala/VERB'))))).toBe('PRON\tPROPESS VERB\tV');
    // Gold tags left in UPOS would be scored as the tagger's.
    expect(columns(await rowsOf(file(treebank('Ela/N já/ADV'))))).toBe('PROPESS\t_ ADV\t_');
  });
});
