import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createStripper } from '../../../src/sources/wikitext/index.ts';

const numRuns = Number(process.env.HALVEC_FUZZ_RUNS ?? 2000);
const strip = createStripper({ language: 'pt' });

const PIECES = [
  ...'{{ }} {{{ }}} { } [[ ]] [ ] {| |} | = == * : ; ! <!-- --> < > /> & &amp; &# __ , . ( ) "'.split(' '),
  ...'<ref> </ref> <ref <nowiki> </nowiki> <math> <table> </table> <sup> </sup> <p> <br>'.split(' '),
  ...'{{nowrap| {{sup| {{DC| {{séc| {{convert| {{citação| {{formatnum: [[File: [[en: [http:// http:// ---- mar 1 😀'.split(
    ' ',
  ),
  ...["''", "'", ' ', '\n', '\n\n', '\r\n', '\t', '\0'],
];
const soup = (maxLength) =>
  fc.array(fc.constantFrom(...PIECES), { maxLength, size: 'max' }).map((pieces) => pieces.join(''));

test('any input gives tidy paragraphs, whatever was stripped before', () => {
  fc.assert(
    fc.property(soup(60), soup(60), (wikitext, other) => {
      const prose = strip(wikitext);
      expect(prose).not.toMatch(/^\s|\s$|\s\s|[\r\t\0]|\p{Cs}/u);
      strip(other);
      expect(strip(wikitext)).toBe(prose);
    }),
    { numRuns },
  );
});

// A page is made together with the words that it shows.
const word = fc.stringMatching(/^[a-zãéł]{4,9}$/).map((text) => ({ text, words: [text] }));
const wrapped = (inner, isShown, ...frames) =>
  fc.tuple(inner, fc.constantFrom(...frames)).map(([{ text, words }, frame]) => ({
    text: frame.replace('…', text),
    words: isShown ? words : [],
  }));
const { phrase } = fc.letrec((tie) => ({
  phrase: fc.array(tie('item'), { minLength: 1, maxLength: 4 }).map((items) => ({
    text: items.map((item) => item.text).join(' '),
    words: items.flatMap((item) => item.words),
  })),
  item: fc.oneof(
    { maxDepth: 4 },
    word,
    wrapped(word, false, '<ref name="a">… }}</ref>', '<!-- {{ … -->', '<math>{{…</math>'),
    wrapped(word, true, "''…''", '[[…]]', '[http://oculto.pt …] '),
    wrapped(
      tie('phrase'),
      true,
      '[[oculto|… ]]',
      '{{nowrap|1=…}}',
      '{{lang|oculto|2=…}}',
      '<small>…</small>',
    ),
    wrapped(tie('phrase'), false, '{{oculto|a=…\n\n|b}}', '[[Imagem:oculto|… ]]', '<br>\n{|\n| …\n|}\n<br>'),
  ),
}));

test('well-formed markup shows exactly its visible words, in order', () => {
  fc.assert(
    fc.property(phrase, ({ text, words }) => {
      expect(strip(text).match(/\S+/g) ?? []).toEqual(words);
    }),
    { numRuns },
  );
});

test('an unclosed bracket leaves the other paragraphs whole', () => {
  const opener = fc.constantFrom(
    '{{',
    '{{nowrap|',
    '[[',
    '[[File:',
    '[http://',
    '<ref>',
    '<math>',
    '\n{|',
    '<table>',
  );
  fc.assert(
    fc.property(opener, phrase, (open, { text, words }) => {
      const found = strip(`antes\n\n${open}aberto\n\n${text}`).match(/\S+/g);
      expect(found.filter((each) => each !== 'aberto')).toEqual(['antes', ...words]);
    }),
    { numRuns },
  );
});

// Half a million characters take milliseconds in linear time, and many seconds in quadratic time.
test('no repeated pattern takes worse than linear time', () => {
  const repeat = (text) => text.repeat(250_000 / Math.max(1, text.length));
  fc.assert(
    fc.property(soup(2), soup(4), soup(4), (head, first, second) => {
      const start = process.cpuUsage();
      try {
        strip(head + repeat(first) + repeat(second));
      } catch (error) {
        expect(error.message).toMatch(/open at once/);
      }
      expect(process.cpuUsage(start).user).toBeLessThan(1e6);
    }),
    { numRuns: numRuns / 10, examples: PIECES.map((piece) => ['', piece, '']), endOnFailure: true },
  );
});
