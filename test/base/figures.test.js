import { expect, test } from 'vitest';
import { formatCompact } from '../../src/base/figures.ts';

test.each([0, 0.04, 7.26, 999, 999.96, 1000, 1240, 15_260, 999_940, 999_960, 2.5e6, 3.14e9, 7e12])(
  '%d is shortened as the English locale does',
  (count) => {
    const locale = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 });
    expect(formatCompact(count)).toBe(locale.format(count));
  },
);
