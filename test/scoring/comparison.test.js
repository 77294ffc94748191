import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { score } from '../../src/index.ts';
import { pairedTest } from '../../src/scoring/significance.ts';
import { halvec } from '../support/cli.js';
import { scratchFolder } from '../support/scratch.js';
import '../support/seed.js';

const { file } = scratchFolder();

describe('three systems on five sentences of two tokens', () => {
  const wrongAt = (...errors) =>
    file(
      Array.from({ length: 10 }, (_, at) => `w${at}_${errors.includes(at) ? 'X' : 'N'}${' \n'[at % 2]}`).join(
        '',
      ),
    );
  const [gold, ...systems] = [wrongAt(), wrongAt(0, 2, 4, 6), wrongAt(0, 9), wrongAt(0, 2, 8)];

  test('compare as worked out on paper', async () => {
    const { comparison } = await score({ gold, systems });
    // They have 6, 8 and 7 right, and only token 0 defeats all.
    expect(comparison).toMatchObject({ random: 0.7, oracle: 0.9 });
    expect(comparison.complementarity).toEqual([
      [0, 3 / 4, 2 / 4],
      [1 / 2, 0, 1 / 2],
      [1 / 3, 2 / 3, 0],
    ]);
    // The second wins three sentences from the first and loses one. Of 16 swaps, 6 would bring them nearer.
    expect(comparison.significance[0]).toEqual([1, 10 / 16, 1]);
  });

  test('have no complementarity where there is no error', async () => {
    const { comparison } = await score({ gold, systems: [gold, systems[0]] });
    expect(comparison.complementarity.flat()).toEqual([null, null, 1, 0]);
  });

  test('are printed side by side', () => {
    const { stdout } = halvec(['score', gold, ...systems]);
    expect(stdout).toContain('at random 70.00, at best 90.00');
    expect(stdout).toMatch(/33.33 +66.67 +-\n/);
  });
});

describe('the paired test', () => {
  /** From how many more tokens the first system has right in each sentence. */
  function testOf(leads) {
    const marks = (sign) =>
      Uint8Array.from(leads.flatMap((lead) => Array(Math.abs(lead)).fill(lead * sign > 0)));
    return pairedTest(marks(1), marks(-1), leads.map(Math.abs));
  }

  test('equals a count of all swaps', () => {
    fc.assert(
      fc.property(fc.array(fc.integer({ min: -4, max: 4 }), { maxLength: 9 }), (leads) => {
        const sums = leads.reduce((all, lead) => all.flatMap((sum) => [sum + lead, sum - lead]), [0]);
        const asFar = sums.filter((sum) => Math.abs(sum) >= Math.abs(sums[0]));
        expect(testOf(leads)).toBeCloseTo(asFar.length / sums.length, 12);
      }),
    );
  });

  test('counts the errors of one sentence as one event', () => {
    expect([testOf([6]), testOf([1, 1, 1, 1, 1, 1])]).toEqual([1, 2 / 64]);
  });

  test('follows the binomial distribution on many sentences', () => {
    const tosses = (heads) => Array.from({ length: 10_000 }, (_, index) => (index < heads ? 1 : -1));
    // 2 P(X >= heads), summed in whole numbers.
    function exact(heads) {
      let [ways, tail] = [1n, 0n];
      for (let count = 10_000n; count >= heads; count--)
        [tail, ways] = [tail + ways, (ways * count) / (10_001n - count)];
      return Number((tail * 10n ** 30n) >> 9999n) / 1e30;
    }
    for (const heads of [5001, 5098, 5250]) expect(testOf(tosses(heads)) / exact(heads)).toBeCloseTo(1, 1);
  });
});
