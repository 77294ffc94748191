import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FormCache } from '../../../src/taggers/methods/neural/form-cache.ts';

test('numbers and forgets as a plain list does', () => {
  const form = fc.oneof(
    fc.string({ unit: fc.constantFrom('a', 'é', '😀'), maxLength: 3 }),
    fc.constant('x'.repeat(40)),
  );
  fc.assert(
    fc.property(
      fc.array(fc.oneof({ weight: 8, arbitrary: form }, fc.nat(20)), { maxLength: 64, size: 'max' }),
      (steps) => {
        const cache = new FormCache(64);
        let list = [];
        for (const step of steps) {
          if (typeof step === 'number') {
            cache.truncate(step);
            list = list.slice(0, step);
          } else {
            if (step.length > 32 || !list.includes(step)) list.push(step);
            expect(cache.numberOf(step)).toBe(list.lastIndexOf(step));
          }
        }
      },
    ),
  );
});
