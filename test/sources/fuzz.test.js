// HALVEC_FUZZ_RUNS lengthens the run, and HALVEC_SEED varies it.

import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { HalvecError } from '../../src/base/errors.ts';
import { scratchFolder } from '../support/scratch.js';
import { compress, page, readHere, run, WRITERS } from './writers.js';

const scratch = scratchFolder();
const numRuns = Number(process.env.HALVEC_FUZZ_RUNS ?? 100);

const DOCUMENTS = ['Um', 'Dois', 'Três'].map((title, id) => ({
  id: String(id),
  title,
  paragraphs: [`${title} é [[um|o]] {{t|x}} início.`, 'Água & sal <ref>nota</ref>.'],
}));
const written = (format) => Buffer.from(WRITERS[format](DOCUMENTS));
const members = ['text', 'XCES'].map((format) => basename(scratch.file(written(format))));
const SAMPLES = {
  ...Object.fromEntries(Object.keys(WRITERS).map((format) => [format, () => written(format)])),
  ...Object.fromEntries(
    ['gzip', 'bzip2', 'xz', 'zstd'].map((program) => [
      program,
      () => compress(program, written('mediawiki')),
    ]),
  ),
  tar: () => run('tar', ['cf', '-', '-b', '1', ...members], { cwd: scratch.root }),
  zip() {
    run('zip', ['-q', 'sample.zip', ...members], { cwd: scratch.root });
    return readFileSync(scratch.path('sample.zip'));
  },
};

const SNIPPETS = [
  '<',
  '>',
  '</page>',
  '<page>',
  '<text',
  '<text>',
  '<![CDATA[',
  '<!--',
  '&',
  '&#0;',
  '"',
  '{',
  '[',
  ']',
  '}',
  '\n',
  '\r',
  '\\',
  '\n</doc>',
  'null',
];
const edit = fc.record({
  at: fc.noBias(fc.nat()),
  removed: fc.constantFrom(0, 1, 1, 7, 60, 1e6),
  added: fc.oneof(fc.uint8Array({ maxLength: 3 }), fc.constantFrom(...SNIPPETS)),
});

function applyEdit(bytes, { at, removed, added }) {
  const start = at % (bytes.length + 1);
  return Buffer.concat([bytes.subarray(0, start), Buffer.from(added), bytes.subarray(start + removed)]);
}

async function outcome(contents, options) {
  try {
    return await readHere(scratch.file(contents, 'input'), options);
  } catch (error) {
    if (!(error instanceof HalvecError)) throw error;
    expect(error.message).toContain(scratch.path('input'));
    return undefined;
  }
}

test.each(Object.keys(SAMPLES))(
  'damaged %s gives tidy text or an error that names the file',
  (name) => {
    const sample = SAMPLES[name]();
    return fc.assert(
      fc.asyncProperty(
        fc.array(edit, { minLength: 1, maxLength: 3 }),
        fc.boolean(),
        async (edits, skipErrors) => {
          const result = await outcome(edits.reduce(applyEdit, sample), { skipErrors });
          if (!result) return;
          expect(isUtf8(result.bytes)).toBe(true);
          expect(result.text).not.toMatch(/^\n|\n\n\n|\r/);
          expect(result.text.split('\n\n').length - 1).toBe(result.documents);
        },
      ),
      { numRuns },
    );
  },
  0,
);

const SIZE = 2 ** 21;
const fill = (unit) => unit.repeat(SIZE / unit.length);

// At this size, quadratic time would be hours, and the test's time limit would end it.
test.each([
  ['text', ' \n'],
  ['text', ' '],
  ['text', '\r'],
  ['text', '<!--'],
  ['text', '<?a'],
  ['mediawiki', '<text'],
  ['mediawiki', '<text>'],
  ['mediawiki', '<text/>'],
  ['mediawiki', '<page>'],
  ['mediawiki', `${' '.repeat(25)}</page>`],
  ['mediawiki', '<namespace key="6" '],
  ['mediawiki', '&'],
  ['wikiextractor', '<doc id="'],
  ['wikiextractor', '">'],
  ['wikiextractor', ' '],
  ['jsonl', '['],
  ['json', '['],
  ['json', '{"a":'],
  ['xces', '<p>'],
  ['xces', '<lb/> '],
])('%s made of repeats of %j is read in linear time', async (from, unit) => {
  const frames = {
    mediawiki: (inside) => page({ inside }, 'Texto.'),
    wikiextractor: (inside) => `<doc id="1" ${inside}\nTexto.\n</doc>\n`,
    xces: (inside) => `<TEI><text>${inside}</text></TEI>`,
  };
  const framed = frames[from]?.(fill(unit)) ?? `${fill(unit)}fim`;
  for (const contents of [fill(unit), framed]) {
    const result = await outcome(contents, { from, skipErrors: true });
    expect(result?.documents ?? 0).toBeLessThanOrEqual(1);
  }
});
