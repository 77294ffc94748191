import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { notesOn } from '../../src/cli/spaces.ts';
import { build, count, info, reduce } from '../../src/index.ts';
import { readManifest } from '../../src/space/manifest.ts';
import { BIN } from '../support/cli.js';
import { countNaively, randomParagraphs, readStore, textOf } from '../support/corpus.js';
import { scratchFolder } from '../support/scratch.js';

const scratch = scratchFolder();
const paragraphs = randomParagraphs({ paragraphs: 600, words: 300 });
const input = scratch.file(textOf(paragraphs));
const otherInput = scratch.file(textOf(randomParagraphs({ paragraphs: 600, words: 200, seed: 2 })));

const vectorsIn = (space) => readFileSync(join(space, 'vectors.halvec')).toString('base64');
const outputsOf = (space) =>
  ['.', 'spool', 'counts'].map((folder) => readdirSync(join(space, folder)).sort());
const stateOf = (space) => [readFileSync(join(space, 'manifest.json'), 'utf8'), vectorsIn(space)];

async function built(options) {
  const output = scratch.path();
  await build({ inputs: [input], output, dim: 10, ...options });
  return output;
}

async function stagesOf(run, options) {
  const stages = new Set();
  await run({ ...options, onProgress: ({ stage }) => stages.add(stage) });
  return [...stages];
}

describe('reuse', () => {
  test('other settings give what a fresh build gives, without the input', async () => {
    const copy = scratch.file(readFileSync(input));
    const output = await built({ inputs: [copy] });
    rmSync(copy);
    await build({ output, window: 3, minCount: 2 });
    expect(await readStore((await readManifest(output)).counts)).toEqual(
      countNaively(paragraphs, { window: 3, minCount: 2 }),
    );
    expect(vectorsIn(output)).toBe(vectorsIn(await built({ window: 3, minCount: 2 })));
    await reduce({ space: output, preset: 'paper', dim: 2 });
    expect(vectorsIn(output)).toBe(vectorsIn(await built({ window: 3, preset: 'paper', dim: 2 })));
    expect(outputsOf(output).map((names) => names.length)).toEqual([5, 1, 1]);
  });

  test('an input is read again only when it, or the way to read it, has changed', async () => {
    const inputs = [scratch.file(readFileSync(input))];
    const output = await built({ inputs });
    expect(await stagesOf(build, { inputs, output, dim: 12 })).toEqual([
      'scaling counts',
      'fitting',
      'projecting',
    ]);
    expect(await stagesOf(count, { inputs, output, window: 2 })).toEqual([
      'listing words',
      'counting',
      'storing',
    ]);
    expect(await stagesOf(count, { inputs, output, lang: 'en' })).toContain('reading');
    writeFileSync(inputs[0], readFileSync(otherInput));
    expect(await stagesOf(count, { inputs, output, lang: 'en' })).toContain('reading');
  });

  test('reduce needs no spool, and works where the space was moved to', async () => {
    const [output, space] = [scratch.path(), scratch.path()];
    await count({ inputs: [input], output, window: 4 });
    rmSync(join(output, 'spool'), { recursive: true });
    renameSync(output, space);
    await reduce({ space, dim: 10 });
    expect(vectorsIn(space)).toBe(vectorsIn(await built({ window: 4 })));
    await expect(reduce({ space, window: 2 })).rejects.toThrow(
      /stored text .* is missing\. Give all the input again/,
    );
  });

  test('vectors outlast a new count, marked as outdated', async () => {
    const output = await built();
    expect(await count({ inputs: [input], output })).toMatchObject({ dimensions: 10, outdated: undefined });
    expect(await count({ inputs: [otherInput], output })).toMatchObject({ dimensions: 10, outdated: true });
    expect((await reduce({ space: output })).outdated).toBeUndefined();
  });

  test('a space inside its own input folder is not read', async () => {
    scratch.file(readFileSync(input), 'texts/a.txt');
    const options = { inputs: [scratch.path('texts')], output: scratch.path('texts/space') };
    const first = await count(options);
    expect(await count(options)).toEqual({ ...first, inputsUnchanged: true });
  });

  test('an input is read again though it keeps its size and time, and an unchanged one is said to be', async () => {
    const path = scratch.path();
    const options = { inputs: [path], output: scratch.path(), minCount: 1, threads: 1 };
    const countAfterWriting = (text) => {
      writeFileSync(path, text);
      utimesSync(path, 1, 1);
      return count(options);
    };
    await countAfterWriting('um um um');
    const changed = await countAfterWriting('eu te vi');
    expect([changed.words, notesOn(changed)]).toEqual([3, []]);
    expect(notesOn(await count(options))).toEqual([expect.stringContaining('inputs are unchanged')]);
  });
});

describe('safety', () => {
  test('a failed or aborted run leaves the earlier space as it was', async () => {
    const output = await built();
    const before = stateOf(output);
    await expect(build({ inputs: [otherInput], output, dim: 900 })).rejects.toThrow(/`dim`/);
    await expect(
      build({ inputs: [otherInput, scratch.file(Buffer.from([0x61, 0xe9, 0x20]))], output }),
    ).rejects.toThrow(/`encoding`/);
    for (const last of ['reading', 'counting', 'storing', 'scaling counts', 'fitting', 'projecting']) {
      const control = new AbortController();
      const onProgress = ({ stage }) => stage === last && setImmediate(() => control.abort());
      await expect(
        build({ inputs: [otherInput], output, onProgress, signal: control.signal }),
      ).rejects.toMatchObject({ name: 'AbortError' });
    }
    expect(stateOf(output)).toEqual(before);
    await info({ path: output, verify: true });
    await reduce({ space: output });
    expect(outputsOf(output).map((names) => names.length)).toEqual([5, 1, 1]);
  });

  test('a second writer is refused, and a killed one leaves no lock and no harm', async () => {
    const output = await built();
    const before = stateOf(output);
    const writer = spawn(process.execPath, [BIN, 'build', '-', '-o', output]);
    await once(writer.stderr, 'data');
    await expect(reduce({ space: output })).rejects.toThrow(/another run is writing/);
    writer.kill('SIGKILL');
    await once(writer, 'exit');
    await reduce({ space: output });
    expect(stateOf(output)).toEqual(before);
  });

  test('a first run on bad input leaves nothing behind', async () => {
    const output = scratch.path();
    await expect(build({ inputs: [scratch.file(Buffer.alloc(100))], output })).rejects.toThrow();
    expect(existsSync(output)).toBe(false);
  });

  test.each(['notes.txt', 'manifest.json', 'counts/mine'])(
    'a folder that holds only %s is not overwritten',
    async (name) => {
      const folder = `other-${name.length}`;
      const file = scratch.file('{"name": "mine"}', `${folder}/${name}`);
      for (const output of [scratch.path(folder), file]) {
        await expect(build({ inputs: [input], output })).rejects.toThrow(/is not a space/);
      }
      expect([readdirSync(scratch.path(folder)).length, readFileSync(file, 'utf8')]).toEqual([
        1,
        '{"name": "mine"}',
      ]);
    },
  );

  test.each([
    [/^spool.*000000$/, /damaged.*Delete the spool folder/, { window: 2 }],
    [/^counts.*\.ldb$/, /counts are damaged/, {}],
    [/vocabulary$/, /does not match its checksum/],
    [/totals$/, /does not match its checksum/],
    [/^vectors/, /does not match its checksum/],
  ])('damage to %s is noticed', async (pattern, message, reduction) => {
    const space = await built();
    await info({ path: space, verify: true });
    const path = join(
      space,
      readdirSync(space, { recursive: true }).find((name) => pattern.test(name)),
    );
    const bytes = readFileSync(path);
    bytes[bytes.length >> 1] ^= 1;
    writeFileSync(path, bytes);
    await expect(info({ path: space, verify: true })).rejects.toThrow(message);
    if (reduction) await expect(reduce({ space, ...reduction })).rejects.toThrow(message);
  });

  test('a space from a newer release is refused', async () => {
    scratch.file('{"kind": "space", "version": 99}', 'newer/manifest.json');
    await expect(build({ inputs: [input], output: scratch.path('newer') })).rejects.toThrow(/Upgrade halvec/);
  });
});
