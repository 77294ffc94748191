// Runs what the docs show, a page at a time, each in its own copy of the stock files.
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { exportFiles, startMirror } from '../sources/download/mock-mirror.js';
import { BIN } from '../support/cli.js';
import { hasPrograms } from '../support/programs.js';
import { scratchFolder } from '../support/scratch.js';
import { spawnServerIn } from '../support/server.js';
import { PAGES } from './pages.js';
import { DUMP, stock, stockPackage } from './stock.js';

const scratch = scratchFolder();
const execute = promisify(execFile);
const USUAL_ADDRESS = 'http://127.0.0.1:8417';
/** Whatever an example says, a download comes from the mock mirror. */
const HALVEC = `halvec() {
  if [ "$1" = download ]; then set -- "$@" --mirror "$MIRROR"; fi
  "$NODE" "$BIN" "$@"
}`;

const blocksOf = (page) => [...readFileSync(page, 'utf8').matchAll(/^```(sh|js)\r?\n(.*?)^```/gms)];

const linesOf = (script) =>
  script
    .replace(/\\\r?\n/g, '')
    .split('\n')
    .map((line) =>
      line
        .replace(/(^|\s)#.*/, '')
        .replace('npx halvec', 'halvec')
        .trim(),
    )
    .filter((line) => line && !line.startsWith('npm '));

/** An example may reach only its own folder, the mock mirror and a server that it has started. */
function checkStaysHere(example) {
  const elsewhere = /\w:\/\/|\bcluster\b|--host|[\s'"=](?:\/\w|~|\.\.\/)/;
  if (elsewhere.test(example.replaceAll(`${USUAL_ADDRESS}/`, 'server/')))
    throw new Error('Not run: it names another host or folder. Fence it as text.');
}

async function createShell(cwd) {
  const mirror = await startMirror(exportFiles('2026-04-01', { 'ptwiki-2026-04-01-p1p43.xml.bz2': DUMP }));
  const env = { ...process.env, NODE: process.execPath, BIN, MIRROR: mirror.url, no_proxy: '127.0.0.1' };
  let address;
  return async (line) => {
    checkStaysHere(line);
    if (line.startsWith('halvec serve ')) {
      const server = await spawnServerIn(cwd, line.split(/ +/).slice(2));
      onTestFinished(() => server.stop());
      address = server.url;
      return;
    }
    if (line.includes(USUAL_ADDRESS) || line.startsWith('curl '))
      expect(address && line, 'it asks the server above it').toContain(USUAL_ADDRESS);
    const command = line.replace(/^curl/, 'curl --fail').replaceAll(USUAL_ADDRESS, address);
    const running = execute('bash', ['-o', 'pipefail', '-c', `${HALVEC}\n${command}`], {
      cwd,
      env,
      maxBuffer: 2 ** 26,
    });
    running.child.stdin.end();
    await running;
  };
}

async function runModule(cwd, code) {
  checkStaysHere(code);
  expect(code, "it would ask a server that is not the test's").not.toMatch(/\bdownload\b|:\/\//);
  writeFileSync(join(cwd, 'example.mjs'), code);
  await execute(process.execPath, ['example.mjs'], { cwd });
}

describe.skipIf(!hasPrograms('bash', 'curl'))('the examples run', () => {
  beforeAll(async () => {
    await stock(scratch.path('stock'));
    mkdirSync(scratch.path('node_modules'));
    symlinkSync(process.cwd(), scratch.path('node_modules/halvec'), 'junction');
    symlinkSync(stockPackage(scratch.path('stock')), scratch.path('node_modules/halvec-pt'), 'junction');
  });

  test.each(PAGES.filter((page) => blocksOf(page).length > 0))('%s', async (page) => {
    const folder = scratch.path();
    cpSync(scratch.path('stock'), folder, { recursive: true });
    const shell = await createShell(folder);
    const failures = [];
    const note = (example) => (error) => failures.push(`${example}\n${error.stderr ?? error.message}`);
    for (const [, language, code] of blocksOf(page)) {
      if (language === 'js') await runModule(folder, code).catch(note(code));
      else for (const line of linesOf(code)) await shell(line).catch(note(line));
    }
    expect(failures).toEqual([]);
  });
});
