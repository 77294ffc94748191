import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RowCache } from '../../../src/taggers/methods/neural/row-cache.ts';

test('at the end of a batch, the row of each of its forms still holds that form', () => {
  const batch = fc.record({
    forms: fc.array(fc.nat(19), { maxLength: 4 }),
    rows: fc.constantFrom(4, 7),
    clears: fc.constantFrom(false, false, false, false, true),
  });
  fc.assert(
    fc.property(fc.array(batch, { maxLength: 40, size: 'max' }), (batches) => {
      const cache = new RowCache(20, 7);
      let held = [];
      for (const { forms, rows, clears } of batches) {
        if (clears) {
          cache.clear();
          held = [];
        }
        cache.startBatch(rows);
        const given = forms.map((form) => {
          if (cache.find(form) < 0) held[cache.assign(form)] = form;
          return cache.find(form);
        });
        expect(given.map((row) => held[row])).toEqual(forms);
      }
    }),
  );
});

test('a frequent form keeps its row among many that come once', () => {
  const cache = new RowCache(100, 4);
  cache.startBatch(4);
  const row = cache.assign(0);
  for (let form = 1; form < 100; form++) {
    cache.startBatch(4);
    if (form % 2) expect(cache.find(0)).toBe(row);
    cache.assign(form);
  }
});
