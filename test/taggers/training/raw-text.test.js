import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { loadTagger, train } from '../../../src/index.ts';
import { TextSample } from '../../../src/taggers/training/raw-text/sample.ts';
import { scratchFolder } from '../../support/scratch.js';
import { asWordTag, toySentences, toyVectors } from '../toy-language.js';

const { file, path } = scratchFolder();
const lineOf = ({ tokens }) => tokens.map(({ form }) => form).join(' ');
const corpus = file(asWordTag(toySentences(60)));
const lines = toySentences(400, { unseen: true }).map(lineOf);
const text = [file(`${lines.join('\n\n')}\n`)];

async function modelOf({ output = path(), ...options }) {
  const result = await train({ inputs: [corpus], output, text, epochs: 4, threads: 1, ...options });
  return { ...result, output, bytes: readFileSync(output) };
}

async function accuracyOnText(model) {
  const gold = toySentences(400, { unseen: true });
  const given = (await loadTagger(model)).tagTokens(gold.map(({ tokens }) => tokens.map(({ form }) => form)));
  const marks = gold.flatMap(({ tokens }, at) =>
    tokens.map(({ tag }, place) => tag === given[at].tokens[place].tag),
  );
  return marks.filter(Boolean).length / marks.length;
}

describe('with a ready teacher', () => {
  const teacher = path();
  beforeAll(() =>
    train({
      inputs: [file(asWordTag(toySentences(600)))],
      output: teacher,
      vectors: toyVectors(),
      epochs: 4,
    }),
  );

  test("the student learns words that only the teacher's vectors tell apart", async () => {
    const [alone, student] = [await modelOf({ text: undefined }), await modelOf({ teacher, epochs: 12 })];
    expect(await accuracyOnText(student.output)).toBeGreaterThan((await accuracyOnText(alone.output)) + 0.05);
    expect(student.textTokens).toBeGreaterThan(1000);
    expect(student.tokens).toBe(alone.tokens);
  });

  test('a model may go on with raw text too', async () => {
    const inputs = [file(asWordTag(toySentences(5)))];
    const { output } = await modelOf({
      inputs,
      init: teacher,
      text: lines.slice(0, 20).values(),
      epochs: undefined,
    });
    expect(await accuracyOnText(output)).toBeGreaterThan((await accuracyOnText(teacher)) - 0.05);
  });

  test('texts in memory and records give the model that the plain file gives', async () => {
    const records = file(lines.map((body) => `${JSON.stringify({ body })}\n`).join(''));
    const { bytes } = await modelOf({ teacher });
    expect(bytes.equals((await modelOf({ teacher, text: lines.values() })).bytes)).toBe(true);
    expect(bytes.equals((await modelOf({ teacher, text: [records], textField: 'body' })).bytes)).toBe(true);
  });

  test("a user's folder with the name of the work's keeps its files", async () => {
    const output = path();
    mkdirSync(`${output}.work`);
    writeFileSync(`${output}.work/sample`, 'mine');
    await modelOf({ teacher, output, epochs: 1 });
    expect(readdirSync(`${output}.work`)).toEqual(['sample']);
  });

  test('a text that cannot be used leaves nothing behind', async () => {
    const output = path();
    await expect(modelOf({ output, text: [file('Oi.\n')] })).rejects.toThrow('no paragraph of prose');
    expect(existsSync(`${output}.work`)).toBe(false);
  });

  test.each([
    [{ inputs: [file('o_DET mar_NOUN\n')], teacher }, /gives tags such as .* the corpus has DET, NOUN/],
    [{ teacher, text: undefined }, 'Give some with `text`'],
    [{ method: 'brill', epochs: undefined }, '`text` is for neural'],
    [{ teacher, output: teacher }, /input/],
  ])('refuses %j', (options, message) => expect(modelOf(options)).rejects.toThrow(message));
});

test('a teacher of entities may have another scheme, but not other types', async () => {
  const teacher = path();
  const taught = file(
    'o_O Rui_B-PER Sá_E-PER viu_O bem_O Ana_S-PER em_O 12_O\nele_O viu_O o_O Mar_O Azul_O\n'.repeat(40),
  );
  await train({ inputs: [taught], output: teacher, method: 'maxent', threads: 1 });
  const text = Array.from({ length: 200 }, (_, count) => `o Rui Sá viu bem Ana em ${count}`).values();
  const own = (type) => [
    file(`Zé_B-${type} Dias_I-${type} caiu_O\nele_O viu_O o_O Mar_O Azul_O\n`.repeat(5)),
  ];
  const student = await loadTagger((await modelOf({ inputs: own('PER'), teacher, text })).output);
  expect(student.tag('o Rui Sá viu bem Ana em 7')[0].entities).toMatchObject([
    { text: 'Rui Sá' },
    { text: 'Ana' },
  ]);
  await expect(modelOf({ inputs: own('PESSOA'), teacher })).rejects.toThrow('it gives tags such as');
});

test('a stopped run skips the stages that it had done, and gives the same bytes on other threads', async () => {
  const [output, abort, stages] = [path(), new AbortController(), new Set()];
  const stop = ({ stage }) => stage === 'training the student' && abort.abort();
  await expect(modelOf({ output, onProgress: stop, signal: abort.signal })).rejects.toThrow(/abort/i);
  const resumed = await modelOf({ output, onProgress: ({ stage }) => stages.add(stage) });
  expect([...stages].filter((stage) => /teacher|learning/.test(stage))).toEqual([]);
  expect(existsSync(`${output}.work`)).toBe(false);
  expect(resumed.bytes.equals((await modelOf({ threads: 2 })).bytes)).toBe(true);
});

test('a sample is even, within its size, and the same however the text arrives', async () => {
  const paragraphs = Array.from({ length: 4000 }, (_, number) => `this is paragraph ${number}\n`);
  async function sampleOf(size) {
    const sample = new TextSample(path());
    await sample.draw(async (write) => {
      for (let at = 0; at < paragraphs.length; at += size)
        write(Buffer.from(paragraphs.slice(at, at + size).join('')));
    }, 10_000);
    const drawn = [...sample.part(0, 1)];
    sample.close();
    return drawn;
  }
  const drawn = await sampleOf(7);
  expect(drawn).toEqual(await sampleOf(4000));
  expect(drawn.join('').length).toBeCloseTo(10_000, -2);
  const late = drawn.filter((line) => Number(/\d+/.exec(line)) >= 2000).length;
  expect(late / drawn.length).toBeCloseTo(0.5, 1);
});
