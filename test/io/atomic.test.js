import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { build, info, reduce } from '../../src/index.ts';
import { writeAtomically } from '../../src/io/atomic.ts';
import { BIN } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';

/** The flushes and renames so far, and a function that gives the code with which a rename fails. */
const system = vi.hoisted(() => ({ calls: [], refuse: undefined }));

vi.mock('node:fs/promises', async (original) => {
  const fs = await original();
  async function open(path, flags) {
    const file = await fs.open(path, flags);
    const sync = file.sync.bind(file);
    return Object.assign(file, { sync: () => sync().then(() => system.calls.push(['flush', path])) });
  }
  async function rename(from, to) {
    const code = system.refuse?.(from, to);
    if (code) throw Object.assign(new Error(code), { code, syscall: 'rename', path: from });
    await fs.rename(from, to);
    system.calls.push(['rename', from, to]);
  }
  return { ...fs, open, rename };
});

afterEach(() => {
  vi.restoreAllMocks();
  Object.assign(system, { calls: [], refuse: undefined });
});

const scratch = scratchFolder();
const write = (path, text) => writeAtomically(path, (temporary) => writeFileSync(temporary, text));
const oldFile = () => scratch.file('old', `${basename(scratch.path())}/file`);
const besides = (path) => readdirSync(dirname(path)).filter((name) => name !== basename(path));
const text = scratch.file('o gato dorme ao sol\no cão dorme à sombra\no gato caça à noite\n');
const buildSpace = (output) => build({ inputs: [text], output, minCount: 1, dim: 3, threads: 1 });

describe.skipIf(process.platform === 'win32')('against a power cut', () => {
  test('a folder is flushed whole before its rename, and the folders that hold it too', async () => {
    const path = join(scratch.path(), 'work');
    const temporary = await writeAtomically(path, (folder) => {
      mkdirSync(folder);
      writeFileSync(join(folder, 'table'), 'rows');
      return folder;
    });
    expect(system.calls).toEqual([
      ['flush', scratch.root],
      ['flush', join(temporary, 'table')],
      ['flush', temporary],
      ['rename', temporary, path],
      ['flush', dirname(path)],
    ]);
  });

  test('every rename of what a build keeps lies between the flush of its file and that of its folder', async () => {
    await buildSpace(scratch.path());
    const renames = [...system.calls.entries()].filter(
      ([, [call, , to]]) => call === 'rename' && !to.includes('scratch'),
    );
    expect(renames.slice(-2).map(([, [, , to]]) => basename(to))).toEqual([
      'vectors.halvec',
      'manifest.json',
    ]);
    for (const [at, [, from, to]] of renames) {
      expect(system.calls.slice(0, at)).toContainEqual(['flush', from]);
      expect(system.calls.slice(at)).toContainEqual(['flush', dirname(to)]);
    }
  });
});

describe('a rename, as on Windows,', () => {
  const withoutWaiting = () =>
    vi.spyOn(globalThis, 'setTimeout').mockImplementation((resume) => setImmediate(resume));

  test.each(['EPERM', 'EBUSY', 'EACCES'])('is tried again after a passing %s', async (code) => {
    const [path, codes] = [scratch.path(), [code, code, code]];
    system.refuse = () => codes.pop();
    await write(path, 'new');
    expect([readFileSync(path, 'utf8'), codes]).toEqual(['new', []]);
  });

  test('replaces the vectors of a space while a reader holds them', async () => {
    const space = scratch.path();
    await buildSpace(space);
    system.refuse = (_, to) => to.endsWith('vectors.halvec') && existsSync(to) && 'EPERM';
    await reduce({ space, dim: 2, threads: 1 });
    expect(await info({ path: space, verify: true })).toMatchObject({ dimensions: 2 });
    expect(readdirSync(space).filter((name) => name.endsWith('.partial'))).toEqual([]);
  });

  test.each([
    ['the old file', () => true],
    ['the new file', (from) => readFileSync(from, 'utf8') === 'new'],
  ])('fails in plain words and loses nothing if %s is never let go', async (_, isHeld) => {
    const path = oldFile();
    withoutWaiting();
    system.refuse = (from) => isHeld(from) && 'EPERM';
    await expect(write(path, 'new')).rejects.toThrow(/file: .* Close any program that has it open/);
    expect([readFileSync(path, 'utf8'), besides(path)]).toEqual(['old', []]);
  });
});

describe('unfinished work', () => {
  test('is left alone while its run lives, and removed by the next after a kill', async () => {
    const path = oldFile();
    const run = spawn(process.execPath, [BIN, 'corpus', 'convert', '-', '--to', 'conllu', '-o', path]);
    while (besides(path).length === 0 && run.exitCode === null) await sleep(10);
    await write(path, 'rival');
    expect(besides(path)).toEqual([expect.stringMatching(/^file\..*\.partial$/)]);
    run.kill('SIGKILL');
    await once(run, 'exit');
    await write(path, 'next');
    expect(besides(path)).toEqual([]);
  });

  test('of the same process is left alone', async () => {
    const path = oldFile();
    await writeAtomically(path, async (temporary) => {
      writeFileSync(temporary, 'outer');
      await write(path, 'inner');
    });
    expect(readFileSync(path, 'utf8')).toBe('outer');
  });

  test("of another machine is removed once it has long lain still, and a user's files never", async () => {
    const path = oldFile();
    const kept = [
      'file.far-7-t-0123abcd.partial',
      'file.mine.partial',
      'file.partial',
      'other.0123abcd.partial',
    ];
    const [idle, released] = ['file.far-8-t-0123abcd.partial', 'file.0123abcd.partial'];
    for (const name of [...kept, idle, released]) writeFileSync(join(dirname(path), name), '');
    for (const name of [...kept.slice(1), idle]) utimesSync(join(dirname(path), name), 0, 0);
    await write(path, 'new');
    expect(besides(path).sort()).toEqual(kept);
  });
});
