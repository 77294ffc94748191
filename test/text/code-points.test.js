import fc from 'fast-check';
import { expect, test } from 'vitest';
import { codePointOffsets } from '../../src/text/code-points.ts';

test('every offset is the number of code points before it', () => {
  const unit = fc.constantFrom('a', 'ç', ' ', '😀', '𝒳', '\u0301', '\ud83d', '\ude00');
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      const inCodePoints = codePointOffsets(text);
      for (let offset = 0; offset <= text.length; offset++)
        expect(inCodePoints(offset)).toBe([...text.slice(0, offset)].length);
    }),
  );
});
