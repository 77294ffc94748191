import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compareWord, mostMoved } from '../../src/vectors/compare.ts';
import { UnknownWordError } from '../../src/vectors/spelling.ts';
import { VectorTable } from '../../src/vectors/table.ts';
import { WordList } from '../../src/vectors/word-list.ts';
import { entriesOf, ROYALS, randomTable, tableOf, wordsOf } from './support.js';

const text = { language: 'pt', foldDigits: true, tokenized: false };
const royals = tableOf(ROYALS, { text });
const named = (words, labels) =>
  tableOf(
    words.map((word, row) => [word, [1, row]]),
    labels,
  );

test('a word list finds each of its words, and no other', () => {
  fc.assert(
    fc.property(
      fc.uniqueArray(fc.string({ unit: 'binary', maxLength: 6 }), { minLength: 1 }),
      ([absent, ...words]) => {
        const list = WordList.from(words);
        expect([...list]).toEqual(words);
        expect(words.map((word) => list.indexOf(word))).toEqual([...words.keys()]);
        expect(list.indexOf(absent)).toBe(-1);
      },
    ),
  );
});

describe('lookups', () => {
  test('normalise a word as the text was', () => {
    const table = named(['lisboa', 'príncipe', '9999', "d'água"], { text });
    const typed = ['Lisboa', 'PRI\u0301NCIPE', '1994', 'd’água'];
    expect(typed.map((word) => table.indexOf(word))).toEqual([0, 1, 2, 3]);
  });

  test("prefer the typed spelling in another tool's vectors", () => {
    const table = named(['rosa', 'Rosa', 'Lisboa', 'New_York', '9999']);
    const typed = ['Rosa', 'ROSA', 'lisboa', 'New York', '1994'];
    expect(typed.map((word) => table.indexOf(word))).toEqual([1, 0, 2, 3, -1]);
  });

  test('take __proto__, markup and operators for ordinary words', () => {
    const words = ['__proto__', '<b>', 'constructor', '-', 'c++', 'a - b'];
    const table = named(words);
    for (const word of words)
      expect(wordsOf(table.neighbors(word)).concat(word).sort()).toEqual(words.toSorted());
    expect(table.has('toString')).toBe(false);
  });

  test('name an unknown word with its near spellings, accents first', () => {
    const table = named(['declamação', 'reclamava', 'reclamação', '😀', 'łódź', 'mar'], { text });
    expect(() => table.neighbors('Reclamacao')).toThrow(UnknownWordError);
    expect(() => table.neighbors('mar + Reclamacao')).toThrow(/"Reclamacao".*reclamação, declamação/);
    expect(['lodz', 'mra', 'zzz'].map((word) => table.nearSpellings(word))).toEqual([['łódź'], ['mar'], []]);
  });

  test('give one answer by analogy, expression, lists and vector', () => {
    const [best] = royals.analogy('homem', 'rei', 'mulher');
    expect(best.word).toBe('rainha');
    expect(royals.neighbors('Rei - homem + mulher')[0]).toEqual(best);
    expect(royals.analogy('homem', 'rei', [0, 0, 10, 1])[0].similarity).toBeCloseTo(best.similarity);
    expect(royals.similarity({ positive: ['rei', 'mulher'], negative: ['homem'] }, 'rainha')).toBeCloseTo(
      best.similarity,
    );
    expect(royals.neighbors([2, 2, 0, 0.2], { k: 1 })).toEqual([
      { word: 'rei', similarity: expect.closeTo(1) },
    ]);
  });

  test('refuse queries that have no answer', () => {
    expect(() => royals.neighbors([1, 2])).toThrow('has 2 numbers, and the vectors have 4');
    expect(() => royals.neighbors([1, 2, Number.NaN, 4])).toThrow('number 3');
    expect(() => royals.neighbors('rei - rei')).toThrow('all zeros');
    expect(() => royals.neighbors('rei', { k: 0 })).toThrow('at least 1');
  });

  test('hide padding rows, and mark unseen words', () => {
    const table = named(['a', '*rare*', 'b', '*left*'], { unseen: Uint8Array.of(0, 0, 1, 0) });
    expect(table.neighbors('a')).toEqual([{ word: 'b', similarity: expect.any(Number), unseen: true }]);
    expect(table.complete('')).toEqual(['a', 'b']);
  });

  test('complete a prefix that lacks its accents, and keep to those that it has', () => {
    const table = named(['coração', 'coragem', 'corações', 'coracle', 'łódź'], { text });
    expect(table.complete('coraca')).toEqual(['coração']);
    expect(table.complete('corac')).toEqual(['coração', 'corações', 'coracle']);
    expect(table.complete('Coraç')).toEqual(['coração', 'corações']);
    expect(table.complete('lod')).toEqual(['łódź']);
  });

  test('complete a prefix by frequency, itself first', () => {
    expect(named(['reino', 'mar', 'reis', 'rei', 'reitor'], { text }).complete('Rei', 3)).toEqual([
      'rei',
      'reino',
      'reis',
    ]);
  });
});

describe('comparing', () => {
  const before = randomTable(300, 12);

  test('sees no change in other axes, dimensions, case or extra words', async () => {
    const turned = entriesOf(before).map(([word, vector]) => [
      word.toUpperCase(),
      [0, ...vector.toReversed()],
    ]);
    const after = tableOf(turned.toReversed());
    expect(compareWord(before, after, 'w3').overlap).toBe(1);
    const copies = turned.map(([word, vector]) => [`${word}-copy`, vector]);
    const movement = await mostMoved(before, tableOf([...copies, ...turned]), { among: 100 });
    expect(movement).toMatchObject({ sharedWords: 300, comparedWords: 100, meanOverlap: 1 });
  });

  test('finds the word that moved', async () => {
    const rows = before.readRows().map((value, index) => (Math.floor(index / 12) === 7 ? -value : value));
    const after = new VectorTable({ ...before, rows, unseen: new Uint8Array(300).fill(1) });
    const { moved } = await mostMoved(before, after, { top: 2 });
    expect(moved).toMatchObject([{ word: 'w7', overlap: 0, unseen: true }, {}]);
    expect(moved[0].score).toBeGreaterThan(10 * moved[1].score);
  });

  test('needs a shared word', () => expect(mostMoved(before, royals)).rejects.toThrow('no word in common'));
});
