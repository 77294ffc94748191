import fc from 'fast-check';
import { expect, test } from 'vitest';
import { learnConventions } from '../../src/segmentation/learn.ts';
import { Segmenter } from '../../src/segmentation/segmenter.ts';
import { BlockCutter, proseCutting } from '../../src/text/blocks.ts';
import { rulesFor } from '../../src/text/languages/index.ts';

const segmenter = new Segmenter(learnConventions([], 'pt'), 'pt');

function blocksOf(text, pieceLength, maxLength) {
  const cutter = new BlockCutter({ ...proseCutting(rulesFor('pt')), maxLength });
  const blocks = [];
  for (let at = 0; at < text.length; at += pieceLength)
    blocks.push(...cutter.push(text.slice(at, at + pieceLength), false));
  return [...blocks, ...cutter.push('', true)];
}

const sentencesOf = (blocks) =>
  blocks.flatMap(({ text, offset }) => segmenter.segment(text, offset).sentences);

const piece = fc.constantFrom(
  'casa',
  'Ele',
  'de',
  'Sr.',
  'etc.',
  'mar.',
  'Lima',
  'Uma linha de prosa que é comprida e não acaba',
  'a)',
  '1',
  '-',
  '\u00ad',
  '.',
  '!',
  ',',
  '😀',
  ' ',
  ' ',
  '\n',
  '\r\n',
  '\u00a0',
);
const texts = fc.array(piece, { maxLength: 60, size: 'max' }).map((pieces) => pieces.join(''));

test('cutting text as it arrives changes no sentence', () => {
  const property = fc.property(texts, fc.integer({ min: 1, max: 20 }), (text, pieceLength) => {
    expect(sentencesOf(blocksOf(text, pieceLength, 10_000))).toEqual(sentencesOf([{ text, offset: 0 }]));
  });
  fc.assert(property, { numRuns: 1000 });
});

test('forced cuts keep blocks short and characters whole, however the text arrives', () => {
  const property = fc.property(texts, fc.integer({ min: 1, max: 20 }), (text, pieceLength) => {
    const blocks = blocksOf(text, pieceLength, 24);
    expect(blocks.map((block) => block.text).join('')).toBe(text);
    expect(blocks.every((block) => block.text.length <= 24 && block.text.isWellFormed())).toBe(true);
    const spans = (all) => sentencesOf(all).map(({ tokens }) => tokens.map(({ start, end }) => [start, end]));
    expect(spans(blocks)).toEqual(spans(blocksOf(text, 1000, 24)));
  });
  fc.assert(property, { numRuns: 1000 });
});

test('an endless line is cut after a full stop that is no abbreviation', () => {
  expect(blocksOf('Foi para casa. Viu o prof. Lima sair de lá', 100, 36)[0].text).toBe('Foi para casa.');
});
