import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createTokenizer } from '../../src/text/tokenizer.ts';

const tokenizer = (language, more) =>
  createTokenizer({ language, foldDigits: false, tokenized: false, ...more });
const joined = (tokens, field) => tokens.map((token) => token[field]).join(' ');

describe('tokens', () => {
  test.each([
    ['pt', 'Vou comprá-lo; covid-19; guarda-sol', 'Vou comprá- lo ; covid-19 ; guarda-sol'],
    ['pt', 'dar-lhe-ei deu-se-lhe fazem-no DIZ-SE', 'dar- lhe- ei deu- se- lhe fazem- no DIZ- SE'],
    ['pt', 'dia-a-dia bem-te-vi Shangri-La ex-aluno', 'dia-a-dia bem-te-vi Shangri-La ex-aluno'],
    ['pt', 'O Sr. J. Silva pagou R$ 1.234,50 às 10:30...', 'O Sr. J. Silva pagou R$ 1.234,50 às 10:30 ...'],
    ['pt', "mp3 e 4G, d'água nos E.U.A.", "mp3 e 4G , d'água nos E.U.A."],
    [
      'pt',
      '(veja https://example.org/a?b=1, ana@example.org).',
      '( veja https://example.org/a?b=1 , ana@example.org ) .',
    ],
    ['pt', 'A 27.ª, n.º 3: 👨‍💻👍🏽🇧🇷!', 'A 27.ª , n.º 3 : 👨‍💻 👍🏽 🇧🇷 !'],
    ['pl', 'Biało-czerwona przy ul. Długiej.', 'Biało - czerwona przy ul . Długiej .'],
    ['en', "Mr. Lee doesn't own Ann's hand-me-downs.", "Mr. Lee does n't own Ann 's hand-me-downs ."],
    ['fr', "Dis-le-me, l'ami.", "Dis-le-me , l'ami ."],
  ])('%s: %s', (language, text, expected) => {
    expect(joined(tokenizer(language)(text), 'text')).toBe(expected);
  });

  test('tokenised text is split at spaces alone', () => {
    expect(joined(tokenizer('pt', { tokenized: true })('Diz-se,  a\tb. -se'), 'key')).toBe('diz-se, a b. se');
  });
});

describe('keys', () => {
  test('typography, case and composition do not change them', () => {
    const plain = tokenizer('pt')('"Ação" - d\'água... trata-se');
    const typeset = tokenizer('pt')('\ufeff«AC\u0327A\u0303O” — d’á\u00adgua… trata\u2011se');
    expect(joined(plain, 'key')).toBe('" ação " - d\'água ... trata se');
    expect(joined(typeset, 'key')).toBe(joined(plain, 'key'));
  });

  test('ligatures fold, and a phrase is one word', () => {
    expect(joined(tokenizer('pt')('O ﬁlme _de_ São_Paulo'), 'key')).toBe('o filme _ de _ são_paulo');
  });

  test('digits fold on request', () => {
    expect(joined(tokenizer('pt', { foldDigits: true })('Em 1.024 mp3'), 'key')).toBe('em 9.999 mp9');
  });
});

describe.each(['pt', 'pl', 'en', 'de'])('any text in %s', (language) => {
  const tokenize = tokenizer(language);
  const piece = fc.constantFrom(
    ..."a Sr se lo É İ 😀 1 - - . . , ' ’ $ @ / www. .com : ) # _ < 3 \u0301".split(' '),
    ' ',
    '\n',
  );
  const texts = fc.array(piece, { maxLength: 30 }).map((pieces) => pieces.join(''));

  test('is spelt by its tokens, at their offsets', () => {
    const property = fc.property(texts, (text) => {
      const tokens = tokenize(text);
      for (const token of tokens) expect(text.slice(token.start, token.end)).toBe(token.text);
      expect(tokens.map((token) => token.text).join('')).toBe(text.replace(/\s/g, ''));
    });
    fc.assert(property, { numRuns: 500 });
  });

  test('gives the same keys when each stretch between spaces is tokenised alone', () => {
    const property = fc.property(texts, (text) => {
      expect(joined(text.split(/\s/).flatMap(tokenize), 'key')).toBe(joined(tokenize(text), 'key'));
    });
    fc.assert(property, { numRuns: 500 });
  });
});

// Putting these in order would take minutes, and the test's time limit would end it.
test('a pile of combining marks stays as it is written', () => {
  const word = `a${'\u0301\u0316'.repeat(2 ** 18)}`;
  expect(tokenizer('pt')(`${word}-se ${word}.`).some(({ key }) => key === word)).toBe(true);
});
