import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, existsSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { fetchTagger } from '../../src/api/portable.ts';
import { loadTagger, tag, train } from '../../src/index.ts';
import tagJob from '../../src/taggers/streaming/tag.job.ts';
import { BIN, halvec } from '../support/cli.js';
import { hasRedis, startCluster } from '../support/cluster.js';
import { scratchFolder } from '../support/scratch.js';
import { PORTUGUESE, treebank } from '../support/treebank.js';

const { file, path, root } = scratchFolder();
const model = path('model.halvec');
const corpus = `${PORTUGUESE}\nUma/DET idéia/INTJ\nEla/PRON fala/VERB\no/DET mar/NOUN`;
let tagger;

beforeAll(async () => {
  await train({
    inputs: [file(treebank(corpus).repeat(30))],
    output: model,
    method: 'maxent',
    epochs: 30,
    threads: 1,
  });
  tagger = await loadTagger(model);
}, 60_000);

async function run(contents, options) {
  const pieces = [];
  await tag({ model, inputs: [file(contents)], output: (piece) => pieces.push(piece), ...options });
  return pieces.join('');
}
const withoutCodePoints = (key, value) => (key.startsWith('codePoint') ? undefined : value);
const answers = (text) =>
  tagger.tag(text).flatMap(({ tokens }) => tokens.map(({ tag, confidence }) => [tag, confidence]));

describe('the library', () => {
  test('tags raw text with offsets and confidences', () => {
    const [{ tokens }, second] = tagger.tag('😀\r\n\r\nGosto do mar.').reverse();
    expect(second.tokens).toHaveLength(1);
    expect(tokens.map(({ form, tag, start, end }) => `${form}/${tag}@${start}-${end}`).join(' ')).toBe(
      'Gosto/VERB@6-11 de/ADP@12-14 o/DET@12-14 mar/NOUN@15-18 ./PUNCT@18-19',
    );
    expect(tokens.every(({ confidence }) => confidence > 0.5 && confidence <= 1)).toBe(true);
  });

  test('typography, composition and the spelling reform change no tag', () => {
    const plain = answers('Ele disse "sim" - e vai vendê-la... uma idéia');
    expect(answers('Ele disse «sim» -- e vai vendê‑la… uma ideia')).toEqual(plain);
    expect(answers('Ele dis\u00adse “sim” — e vai vende\u0302-la… uma ide\u0301ia')).toEqual(plain);
    expect(tagger.tagTokens([['Uma', 'ideia']])[0].tokens[1]).toMatchObject({ form: 'ideia', tag: 'INTJ' });
  });

  test('opens a model from bytes and from a URL', async () => {
    const bytes = readFileSync(model);
    const expected = tagger.tag('Ela fala.');
    expect((await fetchTagger(new Uint8Array(bytes).buffer)).tag('Ela fala.')).toEqual(expected);
    expect((await loadTagger(new URL(`data:;base64,${bytes.toString('base64')}`))).tag('Ela fala.')).toEqual(
      expected,
    );
  });

  test('refuses arguments of the wrong kind', async () => {
    expect(() => tagger.tag()).toThrow('text must be a string, not undefined');
    expect(() => tagger.sentences(5)).toThrow('text must be a string');
    for (const sentences of ['Ela fala', ['Ela', 'fala'], [['Ela', null]]])
      expect(() => tagger.tagTokens(sentences)).toThrow('sentences must be an array');
    await expect(loadTagger()).rejects.toThrow('the model must be a path, a URL or bytes');
  });

  test('names a model that is missing or is none', async () => {
    await expect(loadTagger(path('absent'))).rejects.toThrow(/absent: no such file/);
    await expect(loadTagger(file('Gosto do mar.'))).rejects.toThrow(/not a file that halvec wrote/);
  });
});

describe('input', () => {
  test.each([
    [
      'raw text',
      'Gosto do mar. Ela fala.',
      {},
      'Gosto_VERB de_ADP o_DET mar_NOUN ._PUNCT\nEla_PRON fala_VERB ._PUNCT\n',
    ],
    [
      'tokens, line for line',
      'Ela  fala\r\n\r\no mar',
      { from: 'tokens' },
      'Ela_PRON fala_VERB\n\no_DET mar_NOUN\n',
    ],
    ['word_TAG', 'Ela_X fala_X\n', {}, 'Ela_PRON fala_VERB\n'],
    ['TSV', 'Ela\tX\nfala\tX\n', {}, 'Ela\tPRON\nfala\tVERB\n\n'],
    ['word/TAG', 'Ela/X fala/X\no/X mar/X\n', {}, 'Ela_PRON fala_VERB\no_DET mar_NOUN\n'],
    [
      'four columns',
      '-DOCSTART- -X- -X- O\n\nEla P B-NP O\nfala V B-VP O\n\no D B-NP O\nmar N I-NP O\n',
      {},
      'Ela\tPRON\nfala\tVERB\n\no\tDET\nmar\tNOUN\n\n',
    ],
    ['a word a line', 'Ela\nfala\n', { from: 'tsv' }, 'Ela\tPRON\nfala\tVERB\n\n'],
    ['nothing', '', { to: 'json' }, '[\n]\n'],
  ])('%s', async (_, contents, options, expected) => {
    expect(await run(contents, options)).toBe(expected);
  });

  test('CoNLL-U keeps all but its tags', async () => {
    const tagged = `# note\n${treebank('Gosto/VERB do=de/ADP+o/DET mar/NOUN').replace('mar\t_', 'mar\tlemma')}`;
    expect(await run(tagged.replace(/VERB|ADP|DET|NOUN/g, '_'))).toBe(tagged);
  });

  test('prose that only looks tagged loses no word', async () => {
    expect(await run('nome_completo\n')).toMatch(/completo_/);
    expect(await run('1\tmar\n2\trio\n')).toMatch(/mar_.*rio_/s);
    for (const text of ['SIM/NAO\n', 'Viva NAO\n', 'ANA NAO\nRUI LIMA\nEVA LIMA\nIVO LIMA\n'])
      expect(await run(text)).toMatch(/NAO\S*_/);
  });

  test('a broken line far into a file is named, and leaves no output', async () => {
    const output = path();
    await expect(run(`${'Ela_X fala_X\n'.repeat(20_000)}Ela fala_X\n`, { output })).rejects.toThrow(
      /:20001: /,
    );
    expect(existsSync(output)).toBe(false);
  });

  test('neither an input nor the model is replaced', async () => {
    await expect(run('Ela fala.', { output: model })).rejects.toThrow(/one of the inputs/);
  });
});

describe('output', () => {
  test('CoNLL-U has ids, multiword tokens, spacing and offsets', async () => {
    const written = (await run('Ela fala.\n\nGosto do mar', { to: 'conllu' })).replace(
      /Confidence=[\d.]+/g,
      'C',
    );
    expect(written).toContain('2\tfala\t_\tVERB\t_\t_\t_\t_\t_\tC|SpaceAfter=No|TokenRange=4:8\n');
    expect(written).toContain('# newpar\n# sent_id = 2\n# text = Gosto do mar\n');
    expect(written).toContain(
      '2-3\tdo\t_\t_\t_\t_\t_\t_\t_\tTokenRange=17:19\n2\tde\t_\tADP\t_\t_\t_\t_\t_\tC\n',
    );
  });

  test('--json is what the library gives, and names the file when there are several', () => {
    const text = 'Gosto do mar.\n\nEla fala.';
    const { stdout, stderr } = halvec(['tag', model, '--json'], { input: text });
    expect(JSON.parse(stdout, withoutCodePoints)).toEqual(tagger.tag(text));
    expect(stderr).toBe('8 tokens in 2 sentences; language: pt\n');
    const inputs = [file('Ela'), file('Ele')];
    expect(
      JSON.parse(halvec(['tag', model, ...inputs, '--json']).stdout).map((sentence) => sentence.file),
    ).toEqual(inputs);
  });
});

describe('as a stream', { timeout: 120_000 }, () => {
  test('threads and the library agree on a large input', async () => {
    const paragraph = (_, index) =>
      `Gosto do mar${'.'.padEnd(200)}Ela viu ${index} rios${['. ', '.\n', '\n\n'][index > 2000 ? 0 : index % 3]}`;
    const text = Array.from({ length: 5000 }, paragraph).join('');
    const expected = JSON.stringify(tagger.tag(text));
    for (const threads of [1, 2]) {
      expect(
        JSON.stringify(JSON.parse(await run(text, { to: 'json', threads })), withoutCodePoints) === expected,
      ).toBe(true);
    }
  });

  test('a worker that failed to read a model tries again', async () => {
    const [bytes, copy] = [readFileSync(model), path()];
    const task = { text: 'mar', offset: 0, from: 'text', to: 'wordtag', name: 'text' };
    const runOn = (contents) => {
      writeFileSync(copy, contents);
      utimesSync(copy, 1, 1);
      return tagJob.run({ model: copy, task });
    };
    await expect(runOn(Buffer.alloc(bytes.length))).rejects.toThrow('not a file that halvec wrote');
    expect((await runOn(bytes)).output).toBe('mar_NOUN\n');
  });

  test.skipIf(!hasRedis)('a cluster gives the same, and notices a model trained anew', async () => {
    const cluster = await startCluster(root, 1);
    try {
      const text = 'Gosto do mar. Ela fala.\n'.repeat(6000);
      const options = { model: path('shared.halvec'), cluster: cluster.url };
      copyFileSync(model, options.model);
      expect((await run(text, options)) === (await run(text))).toBe(true);
      await train({
        inputs: [file('Ela_A fala_B\n'.repeat(30))],
        output: options.model,
        method: 'maxent',
        threads: 1,
      });
      expect(await run('Ela fala', options)).toBe('Ela_A fala_B\n');
      expect(readdirSync(root).filter((name) => name.endsWith('.partial'))).toEqual([]);
    } finally {
      await cluster.stop();
    }
  });

  test.each(['Ela fala.\n', '{"text": "Ela fala."}\n'])(
    '%j is answered while the input stays open',
    async (line) => {
      const child = spawn(process.execPath, [BIN, 'tag', model]);
      child.stdin.write(line);
      const timer = setTimeout(() => child.stdin.end('Tarde.'), 30_000);
      const [answer] = await once(child.stdout, 'data');
      clearTimeout(timer);
      expect([String(answer), child.stdin.writableEnded]).toEqual(['Ela_PRON fala_VERB ._PUNCT\n', false]);
      child.stdin.end();
      await once(child, 'close');
    },
  );

  test('an endless line is tagged in a heap too small to hold it', () => {
    const input = file(`mar${' '.repeat(997)}`.repeat(80_000));
    const env = { ...process.env, NODE_OPTIONS: '--max-old-space-size=48' };
    expect(halvec(['tag', model, input, '--threads', '1', '-o', path()], { env }).stderr).toContain(
      '80,000 tokens',
    );
  });
});

test('tagEach answers each text of a list or a stream as tag does, and the tagger shows nothing else', async () => {
  const texts = ['Ela fala.', '', 'o mar'];
  async function* stream() {
    yield* texts;
  }
  for (const source of [texts, stream()]) {
    const answers = [];
    for await (const sentences of tagger.tagEach(source)) answers.push(sentences);
    expect(answers).toEqual(texts.map((text) => tagger.tag(text)));
  }
  await expect(tagger.tagEach('Ela fala.').next()).rejects.toThrow('For one, call tag');
  const methods = Object.getOwnPropertyNames(Object.getPrototypeOf(tagger));
  expect(methods.sort()).toEqual(['constructor', 'sentences', 'tag', 'tagEach', 'tagTokens']);
});
