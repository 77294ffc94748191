import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitPoints, placeLabels } from '../../src/server/explorer/label-layout.ts';

const frame = { x: 0, y: 0, width: 300, height: 352 };
const REQUIRED = 16;

test('labels stay in the frame and never cover one another, and the required ones all have a place', () => {
  const coordinate = fc.integer({ min: -20, max: 20 });
  const word = fc.record({ x: coordinate, y: coordinate, width: fc.integer({ min: 8, max: 120 }) });
  const property = fc.property(fc.array(word, { minLength: 1, maxLength: 51, size: 'max' }), (words) => {
    const points = fitPoints(words, { x: 24, y: 24, width: 252, height: 304 });
    const labels = words.map(({ width }, index) => ({
      ...points[index],
      width,
      isRequired: index < REQUIRED,
    }));
    const places = placeLabels(labels, 18, frame);
    expect(places.slice(0, REQUIRED)).not.toContain(undefined);
    const placed = places.filter(Boolean).map(({ box }) => box);
    for (const a of placed) {
      expect(Math.min(a.x, a.y, 300 - a.x - a.width, 352 - a.y - a.height)).toBeGreaterThanOrEqual(0);
      const isApart = (b) =>
        a.x >= b.x + b.width || b.x >= a.x + a.width || a.y >= b.y + 18 || b.y >= a.y + 18;
      expect(placed.filter((b) => !isApart(b))).toEqual([a]);
    }
  });
  fc.assert(property);
});
