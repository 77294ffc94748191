import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FormCache } from '../../src/base/form-cache.ts';

test('numbers and forgets as a plain list does', () => {
  const form = fc.oneof(
    fc.string({ unit: fc.constantFrom('a', 'é', '😀'), maxLength: 3 }),
    fc.constant('x'.repeat(40)),
  );
  const asking = fc.tuple(form, fc.constantFrom(0, 1, 2 ** 16));
  const steps = fc.array(fc.oneof({ weight: 30, arbitrary: asking }, fc.constant('clear')), {
    maxLength: 64,
    size: 'max',
  });
  fc.assert(
    fc.property(steps, (steps) => {
      const cache = new FormCache(64);
      let list = [];
      for (const step of steps) {
        if (step === 'clear') {
          cache.clear();
          list = [];
        } else {
          if (step[0].length > 32 || !list.includes(step.join())) list.push(step.join());
          expect(cache.numberOf(...step)).toBe(list.lastIndexOf(step.join()));
        }
      }
    }),
  );
});
