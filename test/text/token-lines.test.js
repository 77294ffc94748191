import fc from 'fast-check';
import { expect, test } from 'vitest';
import { countTokens, tokenLines } from '../../src/text/token-lines.ts';
import { createTokenizer } from '../../src/text/tokenizer.ts';

function expectTokenizersResult(lines, settings) {
  const keys = lines.map((line) => createTokenizer(settings)(line).map(({ key }) => key));
  const text = Buffer.from(lines.map((line) => `${line}\n`).join(''));
  const { bytes, tokens } = tokenLines(text, settings);
  expect(Buffer.from(bytes).toString()).toBe(keys.map((line) => `${line.join(' ')}\n`).join(''));
  expect([tokens, countTokens(text, settings)]).toEqual([keys.flat().length, keys.flat().length]);
}

test.each([false, true])(
  'remembered stretches give what the tokeniser gives (tokenised: %s)',
  (tokenized) => {
    const settings = { language: 'pt', foldDigits: false, tokenized };
    const pieces = [
      'a',
      'Sr.',
      'dá-lo',
      'ç',
      '😀',
      ',',
      '((((((',
      'constitucional',
      '\ufeff',
      '\u00a0',
      ' ',
      '\t',
      '\r',
    ];
    const line = fc.array(fc.constantFrom(...pieces)).map((parts) => parts.join(''));
    fc.assert(fc.property(fc.array(line), (lines) => expectTokenizersResult(lines, settings)));
  },
);

test('tables grow past their first size, and words past a piece', () => {
  const many = Array.from({ length: 150_000 }, (_, index) => `sameprefix${index},`).join(' ');
  const settings = { language: 'en', foldDigits: false, tokenized: false };
  expectTokenizersResult([many, `${'x'.repeat(100_000)} ${'!'.repeat(100_000)}`, many], settings);
});
