import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitPoints, placeLabels } from '../../src/server/explorer/label-layout.ts';

const frame = { x: 0, y: 0, width: 300, height: 200 };

test('labels stay in the frame and never cover one another', () => {
  const coordinate = fc.integer({ min: -20, max: 20 });
  const word = fc.record({ x: coordinate, y: coordinate, width: fc.integer({ min: 8, max: 120 }) });
  const property = fc.property(fc.array(word, { minLength: 1, maxLength: 51, size: 'max' }), (words) => {
    const points = fitPoints(words, { x: 24, y: 24, width: 252, height: 152 });
    const boxes = placeLabels(
      points,
      words.map(({ width }) => width),
      18,
      frame,
    );
    expect(boxes[0]).toBeDefined();
    const placed = boxes.filter(Boolean);
    for (const a of placed) {
      expect(Math.min(a.x, a.y, 300 - a.x - a.width, 200 - a.y - a.height)).toBeGreaterThanOrEqual(0);
      const isApart = (b) =>
        a.x >= b.x + b.width || b.x >= a.x + a.width || a.y >= b.y + 18 || b.y >= a.y + 18;
      expect(placed.filter((b) => !isApart(b))).toEqual([a]);
    }
  });
  fc.assert(property);
});
